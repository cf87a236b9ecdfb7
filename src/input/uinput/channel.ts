import { setTimeout as sleep } from "node:timers/promises";
import { TruepointError } from "../../contract/errors.js";
import type { Button, Modifier } from "../../contract/input.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { untilArrived } from "../arrival.js";
import type { InputChannel } from "../channel.js";
import { evdevButtons } from "../codes.js";
import { pollUntil } from "../poll.js";
import { UinputDevice } from "./device.js";
import { ABS_X, ABS_Y, axisValue, EV_ABS, EV_KEY } from "./events.js";
import { deviceNames, isOurDevice, type Seat } from "./seat.js";

/** libinput takes changes of a button that are less than 25 ms apart for a worn switch, and merges them. */
const debounceMs = 28;
const adoptionTimeoutMs = 15_000;
const keyboardKeys = Array.from({ length: 247 }, (_, index) => index + 1);

export async function openUinput(seat: Seat): Promise<InputChannel> {
  const count = async (): Promise<number> => (await seat.devices()).filter(isOurDevice).length;
  const before = await count();
  const channel = new Uinput(seat);
  try {
    // What is written before the desktop has opened a device is lost.
    if (await pollUntil(async () => (await count()) >= before + 2, adoptionTimeoutMs)) return channel;
    throw new TruepointError("input_unavailable", "The desktop did not take up the uinput devices.", {
      fix: "Check that udev runs, and that no rule or setting of the desktop ignores devices named truepoint.",
    });
  } catch (error) {
    await channel.close();
    throw error;
  }
}

class Uinput implements InputChannel {
  readonly name = "uinput";
  closed = false;
  readonly #pointer: UinputDevice;
  readonly #keyboard: UinputDevice;
  readonly #seat: Seat;
  readonly #buttons = new Set<Button>();
  readonly #keys = new Map<Modifier, number>();
  #axes = { x: 0, y: 0 };
  #lastButtonAt = -Infinity;

  constructor(seat: Seat) {
    this.#seat = seat;
    const buttons = Object.values(evdevButtons);
    this.#pointer = new UinputDevice({ name: deviceNames.pointer, keys: buttons, axes: [ABS_X, ABS_Y] });
    try {
      this.#keyboard = new UinputDevice({ name: deviceNames.keyboard, keys: keyboardKeys, axes: [] });
    } catch (error) {
      this.#pointer.close();
      throw error;
    }
  }

  async move(point: Point<"layout">, extent: Rect<"layout">): Promise<void> {
    const x = axisValue(point.x - extent.x, extent.width, this.#axes.x);
    const y = axisValue(point.y - extent.y, extent.height, this.#axes.y);
    this.#axes = { x, y };
    this.#open(this.#pointer).emit([EV_ABS, ABS_X, x], [EV_ABS, ABS_Y, y]);
    await (this.#seat.pointer ? untilArrived(point, this.#seat.pointer) : this.#taken());
    await this.#seat.endMotion?.();
  }

  async button(button: Button, down: boolean): Promise<void> {
    if (down === this.#buttons.has(button)) return;
    await this.#debounced();
    this.#open(this.#pointer).emit([EV_KEY, evdevButtons[button], Number(down)]);
    this.#buttons[down ? "add" : "delete"](button);
    this.#lastButtonAt = performance.now();
    if (!down) await this.#taken();
  }

  async modifier(modifier: Modifier, down: boolean): Promise<void> {
    if (down === this.#keys.has(modifier)) return;
    // The key that went down is the one to come up, even if the layout has changed since.
    const code = this.#keys.get(modifier) ?? (await this.#seat.keyOf(modifier));
    this.#open(this.#keyboard).emit([EV_KEY, code, Number(down)]);
    if (down) this.#keys.set(modifier, code);
    else this.#keys.delete(modifier);
    await this.#taken();
  }

  async close(): Promise<void> {
    if (this.closed) return;
    for (const button of this.#buttons) await this.button(button, false).catch(() => undefined);
    for (const modifier of this.#keys.keys()) await this.modifier(modifier, false).catch(() => undefined);
    this.closed = true;
    this.#pointer.close();
    this.#keyboard.close();
  }

  async #debounced(): Promise<void> {
    const left = this.#lastButtonAt + debounceMs - performance.now();
    if (left > 0) await sleep(left);
  }

  /** Two devices' events are read in no fixed order. A desktop that has answered since has read what was written. */
  async #taken(): Promise<void> {
    await (this.#seat.pointer ?? this.#seat.devices)();
  }

  /** The number of a closed descriptor may since have been given to another file. */
  #open(device: UinputDevice): UinputDevice {
    if (!this.closed) return device;
    throw new TruepointError("input_unavailable", "The uinput devices have been closed.", { fix: "Try again." });
  }
}
