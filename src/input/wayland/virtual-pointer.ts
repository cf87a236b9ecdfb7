import pLimit from "p-limit";
import type { Button } from "../../contract/input.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { WaylandClient } from "../../transport/wayland.js";
import { evdevButtons } from "../codes.js";
import type { Direction } from "../device.js";
import { now } from "./clock.js";

const requests = {
  create: 0,
  motion: 0,
  motionAbsolute: 1,
  button: 2,
  frame: 4,
  axisSource: 5,
  axisStop: 6,
  axisDiscrete: 7,
};
const sources = { wheel: 0, finger: 1 };
/** Positions are whole numbers, so they are sent in fractions of a layout unit. */
const precision = 256;
/** A mouse's notch is 15 degrees. Wayland's fixed-point numbers have eight bits of fraction. */
const notch = 15 * 256;
const axes: Record<Direction, [axis: number, sign: number]> = {
  up: [0, -1],
  down: [0, 1],
  left: [1, -1],
  right: [1, 1],
};

/** wlroots' virtual pointer. */
export class VirtualPointer {
  readonly #id: number;

  constructor(
    readonly client: WaylandClient,
    seat: number,
  ) {
    const manager = client.bind("zwlr_virtual_pointer_manager_v1");
    this.#id = client.newObject();
    client.request(manager, requests.create, [seat, this.#id]);
  }

  async move(point: Point<"layout">, extent: Rect<"layout">): Promise<void> {
    const position = [point.x - extent.x, point.y - extent.y, extent.width, extent.height];
    const fine = position.map((value) => Math.max(0, Math.round(value * precision)));
    await this.#frame([requests.motionAbsolute, [now(), ...fine]]);
    await this.stay();
  }

  /**
   * A motion of no length. Hyprland 0.55 ends no absolute motion with a frame, and XWayland acts on a motion only at its
   * frame, so without this a click there would land where the pointer was before.
   */
  stay(): Promise<void> {
    return this.#frame([requests.motion, [now(), 0, 0]]);
  }

  button(button: Button, down: boolean): Promise<void> {
    return this.#frame([requests.button, [now(), evdevButtons[button], Number(down)]]);
  }

  wheel(direction: Direction): Promise<void> {
    const [axis, sign] = axes[direction];
    const turn = [now(), axis, sign * notch, sign];
    return this.#frame([requests.axisDiscrete, turn], [requests.axisSource, [sources.wheel]]);
  }

  async primeWheel(): Promise<void> {
    for (const axis of [0, 1])
      await this.#frame([requests.axisStop, [now(), axis]], [requests.axisSource, [sources.finger]]);
  }

  #frame(...events: [opcode: number, args: number[]][]): Promise<void> {
    for (const [opcode, args] of events) this.client.request(this.#id, opcode, args);
    this.client.request(this.#id, requests.frame);
    return this.client.roundTrip();
  }
}

/** A virtual pointer that sends only events of no length, which the kernel would drop from uinput. */
export class StationaryPointer {
  #pointer: Promise<VirtualPointer> | undefined;
  readonly #queue = pLimit(1);

  constructor(private readonly socket: string) {}

  nudge(): Promise<void> {
    return this.#withPointer((pointer) => pointer.stay());
  }

  primeWheel(): Promise<void> {
    return this.#withPointer((pointer) => pointer.primeWheel());
  }

  #withPointer(work: (pointer: VirtualPointer) => Promise<void>): Promise<void> {
    return this.#queue(async () => work(await this.#open()));
  }

  async close(): Promise<void> {
    (await this.#pointer?.catch(() => undefined))?.client.close();
  }

  #open(): Promise<VirtualPointer> {
    const open = async (): Promise<VirtualPointer> => {
      const client = await WaylandClient.connect(this.socket);
      try {
        return new VirtualPointer(client, client.bind("wl_seat"));
      } catch (error) {
        client.close();
        throw error;
      }
    };
    return (this.#pointer = this.#pointer?.then((known) => (known.client.closed ? open() : known), open) ?? open());
  }
}
