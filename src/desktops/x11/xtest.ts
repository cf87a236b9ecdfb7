import { TruepointError } from "../../contract/errors.js";
import type { Button, Modifier } from "../../contract/input.js";
import type { Point } from "../../geometry/spaces.js";
import { untilArrived } from "../../input/arrival.js";
import type { InputChannel } from "../../input/channel.js";
import { modifierKeysyms, noKeyFor, xButtons, xkbOffset } from "../../input/codes.js";
import type { XConnection } from "./connection.js";

/** Each release is one more than its press. */
const events = { keyPress: 2, buttonPress: 4, motion: 6 };

export async function pointerOf(x: XConnection): Promise<Point<"layout">> {
  const { rootX, rootY } = await x.ask("core", "QueryPointer", x.root);
  return { x: rootX, y: rootY };
}

/** The server's map already has the layout and its options applied. */
export async function modifierCode(x: XConnection, modifier: Modifier): Promise<number> {
  const { min_keycode: first, max_keycode: last } = x.display;
  const keys = await x.ask("core", "GetKeyboardMapping", first, last - first + 1);
  const index = modifierKeysyms[modifier]
    .map((keysym) => keys.findIndex(([plain]) => plain === keysym))
    .find((each) => each >= 0);
  if (index === undefined) throw noKeyFor(modifier);
  return first + index - xkbOffset;
}

export async function openXtest(x: XConnection): Promise<InputChannel> {
  if (!(await x.ask("core", "QueryExtension", "XTEST")).present) {
    throw new TruepointError("input_unavailable", "The X server has no XTEST extension.", {
      fix: "Start the X server with `+extension XTEST`.",
    });
  }
  const fake = (type: number, detail: number, { x: across, y: down } = { x: 0, y: 0 }): Promise<void> =>
    x.tell("xtest", "FakeInput", type, detail, 0, x.root, Math.floor(across), Math.floor(down));
  const buttons = new Map<Button, number>();
  const keys = new Map<Modifier, number>();

  /** What went down is what comes up, even if the mapping has changed since. */
  async function change<Name>(
    held: Map<Name, number>,
    name: Name,
    down: boolean,
    press: number,
    lookUp: () => Promise<number>,
  ): Promise<void> {
    if (down === held.has(name)) return;
    const detail = held.get(name) ?? (await lookUp());
    if (down) held.set(name, detail);
    else held.delete(name);
    await fake(down ? press : press + 1, detail);
  }

  const channel: InputChannel = {
    name: "xtest",
    async move(point) {
      await fake(events.motion, 0, point);
      await untilArrived(point, () => pointerOf(x));
    },
    // XTEST presses physical buttons, which a left-handed mapping swaps.
    button: (button, down) =>
      change(
        buttons,
        button,
        down,
        events.buttonPress,
        async () => (await x.ask("core", "GetPointerMapping")).indexOf(xButtons[button]) + 1 || xButtons[button],
      ),
    modifier: (modifier, down) =>
      change(keys, modifier, down, events.keyPress, async () => (await modifierCode(x, modifier)) + xkbOffset),
    async close() {
      await Promise.allSettled([
        ...[...buttons.keys()].map((button) => channel.button(button, false)),
        ...[...keys.keys()].map((modifier) => channel.modifier(modifier, false)),
      ]);
    },
  };
  return channel;
}
