import { setTimeout as sleep } from "node:timers/promises";
import { pollUntil } from "../../base/time.js";
import { TruepointError } from "../../contract/errors.js";
import type { Button } from "../../contract/input.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { untilArrived } from "../arrival.js";
import { evdevButtons, lastKey } from "../codes.js";
import type { Device, Direction, KeyChange } from "../device.js";
import type { Layout } from "../layout.js";
import { ABS_X, ABS_Y, axisValue, EV_ABS, EV_KEY, EV_REL, type InputEvent, REL_HWHEEL, REL_WHEEL } from "./events.js";
import { KernelDevice } from "./kernel-device.js";
import { deviceNames, isOurDevice, type MouseSettings, type Seat } from "./seat.js";

/** libinput takes changes of a button that are less than 25 ms apart for a worn switch, and merges them. */
const debounceMs = 28;
const adoptionTimeoutMs = 15_000;
const keyboardKeys = Array.from({ length: lastKey }, (_, index) => index + 1);
const wheels: Record<Direction, [axis: number, value: number]> = {
  up: [REL_WHEEL, 1],
  down: [REL_WHEEL, -1],
  left: [REL_HWHEEL, -1],
  right: [REL_HWHEEL, 1],
};
const otherHand: Partial<Record<Button, Button>> = { left: "right", right: "left" };

export async function openUinput(seat: Seat): Promise<Device> {
  const count = async (): Promise<number> => (await seat.devices()).filter(isOurDevice).length;
  const before = await count();
  const device = new Uinput(seat);
  try {
    // What is written before the desktop has opened a device is lost.
    if (await pollUntil(async () => (await count()) >= before + 2, adoptionTimeoutMs)) return device;
    throw new TruepointError("input_unavailable", "The desktop did not take up the uinput devices.", {
      fix: "Check that udev runs, and that no rule or setting of the desktop ignores devices named truepoint.",
    });
  } catch (error) {
    device.close();
    throw error;
  }
}

class Uinput implements Device {
  readonly name = "uinput";
  closed = false;
  readonly #pointer: KernelDevice;
  readonly #keyboard: KernelDevice;
  readonly #seat: Seat;
  /** The code that went down is the one to come up, even if the settings have changed since. */
  readonly #buttons = new Map<Button, number>();
  #axes = { x: 0, y: 0 };
  #lastButtonAt = -Infinity;
  #settings: MouseSettings = { leftHanded: false, naturalScroll: false };

  constructor(seat: Seat) {
    this.#seat = seat;
    this.#pointer = new KernelDevice({
      name: deviceNames.pointer,
      keys: Object.values(evdevButtons),
      axes: [ABS_X, ABS_Y],
      wheels: [REL_WHEEL, REL_HWHEEL],
    });
    try {
      this.#keyboard = new KernelDevice({ name: deviceNames.keyboard, keys: keyboardKeys });
    } catch (error) {
      this.#pointer.close();
      throw error;
    }
  }

  async move(point: Point<"layout">, extent: Rect<"layout">): Promise<void> {
    // Every gesture begins with a move. Asking between its presses could make a double click too slow.
    const settings = this.#seat.mouseSettings().catch(() => this.#settings);
    const { pointer, hasBarriers } = this.#seat;
    let looks = 0;
    this.#sendTo(point, extent);
    if (pointer) {
      await untilArrived(point, () => {
        if (hasBarriers && looks++ > 0) this.#sendTo(point, extent);
        return pointer();
      });
    } else await this.#taken();
    await this.#seat.endMotion?.();
    this.#settings = await settings;
  }

  #sendTo(point: Point<"layout">, extent: Rect<"layout">): void {
    const x = axisValue(point.x - extent.x, extent.width, this.#axes.x);
    const y = axisValue(point.y - extent.y, extent.height, this.#axes.y);
    this.#axes = { x, y };
    this.#open(this.#pointer).emit([
      [EV_ABS, ABS_X, x],
      [EV_ABS, ABS_Y, y],
    ]);
  }

  async button(button: Button, down: boolean): Promise<void> {
    const physical = (this.#settings.leftHanded && otherHand[button]) || button;
    const code = (!down && this.#buttons.get(button)) || evdevButtons[physical];
    this.#buttons.set(button, code);
    await this.#debounced();
    this.#open(this.#pointer).emit([[EV_KEY, code, Number(down)]]);
    this.#lastButtonAt = performance.now();
    if (!down) await this.#taken();
  }

  async primeWheel(): Promise<void> {
    await this.#seat.primeWheel?.();
  }

  async wheel(direction: Direction): Promise<void> {
    const [axis, value] = wheels[direction];
    this.#open(this.#pointer).emit([[EV_REL, axis, this.#settings.naturalScroll ? -value : value]]);
    await this.#taken();
  }

  /** The kernel keeps 32 changes for a desktop that has not read them yet, and drops them all at one more. */
  async keys(changes: readonly KeyChange[]): Promise<void> {
    this.#open(this.#keyboard).emit(...changes.map(([code, down]): InputEvent[] => [[EV_KEY, code, Number(down)]]));
    await this.#taken();
  }

  layout(): Promise<Layout> {
    return this.#seat.layout();
  }

  close(): void {
    if (this.closed) return;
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
  #open(device: KernelDevice): KernelDevice {
    if (!this.closed) return device;
    throw new TruepointError("input_unavailable", "The uinput devices have been closed.", { fix: "Try again." });
  }
}
