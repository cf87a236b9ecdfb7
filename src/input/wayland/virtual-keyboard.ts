import type { Request, WaylandClient } from "../../transport/wayland.js";
import type { KeyChange } from "../device.js";
import { type Keymap, type KeyState, noLocks } from "../keymap.js";
import { Layout } from "../layout.js";
import { now } from "./clock.js";

const requests = { create: 0, keymap: 0, key: 1, modifiers: 2 };
const xkbV1 = 1;

/** A virtual keyboard under a real keymap. Its group and locks are its own, and not those of the person's keyboard. */
export class VirtualKeyboard {
  readonly #id: number;
  readonly #down = new Set<number>();
  #keymap!: Keymap;
  #state!: KeyState;

  constructor(
    private readonly client: WaylandClient,
    seat: number,
    keymap: Keymap,
  ) {
    const manager = client.bind("zwp_virtual_keyboard_manager_v1");
    this.#id = client.newObject();
    // sway offers a new keyboard to apps at once, and some apps crash on one that has no keymap yet.
    this.#upload(keymap, [manager, requests.create, [seat, this.#id]]);
  }

  /** Takes up the seat's keymap, which may have changed. */
  layoutUnder(keymap: Keymap): Layout {
    if (keymap !== this.#keymap) this.#upload(keymap);
    return new Layout(keymap, this.#state.locks);
  }

  keys(changes: readonly KeyChange[]): Promise<void> {
    for (const [code, down] of changes) {
      const before = this.#state.modifiers.join();
      this.#state.change(code, down);
      this.#down[down ? "add" : "delete"](code);
      this.client.request(this.#id, requests.key, [now(), code, Number(down)]);
      // The compositor does not work out a virtual keyboard's modifiers from its keys.
      const { modifiers } = this.#state;
      if (modifiers.join() !== before) this.client.request(this.#id, requests.modifiers, modifiers);
    }
    return this.client.roundTrip();
  }

  #upload(keymap: Keymap, ...before: Request[]): void {
    const file = Buffer.from(`${keymap.text()}\0`);
    this.client.requestTogether([...before, [this.#id, requests.keymap, [xkbV1, file.length]]], file);
    const known = this.#state as KeyState | undefined;
    this.#keymap = keymap;
    this.#state = keymap.newState(known?.locks ?? noLocks);
    for (const code of this.#down) this.#state.change(code, true);
    if (known) this.client.request(this.#id, requests.modifiers, this.#state.modifiers);
  }
}
