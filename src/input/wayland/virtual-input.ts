import type { Button, Modifier } from "../../contract/input.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { WaylandClient } from "../../transport/wayland.js";
import type { InputChannel } from "../channel.js";
import { evdevButtons } from "../codes.js";
import { compileKeymap, type Keymap, modifierKey } from "../keymap.js";
import { seatKeymapText } from "./seat-keymap.js";

const create = 0;
const pointer = { motion: 0, motionAbsolute: 1, button: 2, frame: 4 };
const keyboard = { keymap: 0, key: 1, modifiers: 2, xkbV1: 1 };
const pointerAndKeyboard = 0b11;
/** Positions are whole numbers, so they are sent in fractions of a layout unit. */
const precision = 256;

/** `appsReady` is awaited when these are the seat's first pointer or keyboard. */
export async function openVirtualInput(socket: string, appsReady: () => Promise<void>): Promise<InputChannel> {
  const keymap = compileKeymap(await seatKeymapText(socket));
  const client = await WaylandClient.connect(socket);
  try {
    let capabilities: number | undefined;
    const seat = client.bind("wl_seat", ({ body }) => (capabilities ??= body.readUInt32LE()));
    const channel = new VirtualInput(client, seat, keymap);
    await client.roundTrip();
    if (((capabilities ?? 0) & pointerAndKeyboard) !== pointerAndKeyboard) await appsReady();
    return channel;
  } catch (error) {
    client.close();
    throw error;
  }
}

/** wlroots' virtual pointer, and a virtual keyboard under the seat's own keymap. */
class VirtualInput implements InputChannel {
  readonly name = "virtual-pointer";
  readonly #client: WaylandClient;
  readonly #keymap: Keymap;
  readonly #pointer: number;
  readonly #keyboard: number;
  readonly #buttons = new Set<Button>();
  readonly #modifiers = new Set<Modifier>();

  constructor(client: WaylandClient, seat: number, keymap: Keymap) {
    this.#client = client;
    this.#keymap = keymap;
    const make = (manager: number): number => {
      const id = client.newObject();
      client.request(manager, create, [seat, id]);
      return id;
    };
    this.#pointer = make(client.bind("zwlr_virtual_pointer_manager_v1"));
    this.#keyboard = make(client.bind("zwp_virtual_keyboard_manager_v1"));
    const file = Buffer.from(`${keymap.text}\0`);
    client.request(this.#keyboard, keyboard.keymap, [keyboard.xkbV1, file.length], file);
  }

  get closed(): boolean {
    return this.#client.closed;
  }

  async move(point: Point<"layout">, extent: Rect<"layout">): Promise<void> {
    const position = [point.x - extent.x, point.y - extent.y, extent.width, extent.height];
    await this.#point(pointer.motionAbsolute, ...position.map((value) => Math.max(0, Math.round(value * precision))));
    await endMotion(this.#client, this.#pointer);
  }

  async button(button: Button, down: boolean): Promise<void> {
    if (down === this.#buttons.has(button)) return;
    this.#buttons[down ? "add" : "delete"](button);
    await this.#point(pointer.button, evdevButtons[button], Number(down));
  }

  async modifier(modifier: Modifier, down: boolean): Promise<void> {
    if (down === this.#modifiers.has(modifier)) return;
    const { code } = modifierKey(this.#keymap, modifier);
    this.#modifiers[down ? "add" : "delete"](modifier);
    const mask = [...this.#modifiers].reduce((bits, each) => bits | modifierKey(this.#keymap, each).mask, 0);
    this.#client.request(this.#keyboard, keyboard.key, [now(), code, Number(down)]);
    // The compositor does not work out a virtual keyboard's modifiers from its keys.
    this.#client.request(this.#keyboard, keyboard.modifiers, [mask, 0, 0, 0]);
    await this.#client.roundTrip();
  }

  async close(): Promise<void> {
    await Promise.allSettled([
      ...[...this.#buttons].map((button) => this.button(button, false)),
      ...[...this.#modifiers].map((modifier) => this.modifier(modifier, false)),
    ]);
    this.#client.close();
  }

  #point(opcode: number, ...args: number[]): Promise<void> {
    this.#client.request(this.#pointer, opcode, [now(), ...args]);
    this.#client.request(this.#pointer, pointer.frame);
    return this.#client.roundTrip();
  }
}

/**
 * Hyprland 0.55 ends no absolute motion with a frame, and XWayland acts on a motion only at its frame, so a click there
 * would land where the pointer was before. A relative motion of no length gets one.
 */
function endMotion(client: WaylandClient, device: number): Promise<void> {
  client.request(device, pointer.motion, [now(), 0, 0]);
  client.request(device, pointer.frame);
  return client.roundTrip();
}

/** Ends the absolute motions of another device, with a virtual pointer that does nothing else. */
export class MotionEnder {
  #open: { client: WaylandClient; device: number } | undefined;

  constructor(private readonly socket: string) {}

  async end(): Promise<void> {
    if (!this.#open || this.#open.client.closed) {
      const client = await WaylandClient.connect(this.socket);
      const [manager, seat] = [client.bind("zwlr_virtual_pointer_manager_v1"), client.bind("wl_seat")];
      const device = client.newObject();
      client.request(manager, create, [seat, device]);
      this.#open = { client, device };
    }
    await endMotion(this.#open.client, this.#open.device);
  }

  close(): void {
    this.#open?.client.close();
  }
}

/** The clock that real devices' events carry, by which apps tell double clicks. */
function now(): number {
  return Number(BigInt.asUintN(32, process.hrtime.bigint() / 1_000_000n));
}
