import type { Modifier } from "../../contract/input.js";
import { untilArrived } from "../../input/arrival.js";
import type { InputChannel } from "../../input/channel.js";
import { type KeyOf, xButtons } from "../../input/codes.js";
import type { Link } from "./link.js";

/** The extension's virtual devices. It releases what they hold when `link` closes. */
export async function openShellInput(link: Link, keyOf: KeyOf, appsReady: () => Promise<void>): Promise<InputChannel> {
  try {
    await link.call("plug");
    await appsReady();
  } catch (error) {
    link.close();
    throw error;
  }
  const held = new Map<Modifier, number>();
  return {
    name: "gnome-shell",
    get closed() {
      return link.closed;
    },
    // It is sent again each time, because a barrier at a monitor's edge can stop a move half way.
    move: (point) => untilArrived(point, () => link.call("move", point.x, point.y).then(() => link.call("pointer"))),
    async button(button, down) {
      await link.call("button", xButtons[button], Number(down));
    },
    async modifier(modifier, down) {
      if (down === held.has(modifier)) return;
      const code = held.get(modifier) ?? (await keyOf(modifier));
      if (down) held.set(modifier, code);
      else held.delete(modifier);
      await link.call("key", code, Number(down));
    },
    close: async () => link.close(),
  };
}
