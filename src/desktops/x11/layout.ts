import { Keymap, locksOf } from "../../input/keymap.js";
import { Layout } from "../../input/layout.js";
import type { XConnection } from "./connection.js";
import { runXkbcomp } from "./xkbcomp.js";

const coreKeyboard = 0x100;

/** Each keyboard has a keymap of its own, with options and `xmodmap` applied. The group and the locks are shared. */
export async function layoutOf(x: XConnection, env: Record<string, string>, keyboard: string): Promise<Layout> {
  const devices = await x.ask("xinput", "XIQueryDevice", 0);
  const id = devices.find(({ name }) => name === keyboard)?.deviceId ?? coreKeyboard;
  const [text, { group, lockedMods }] = await Promise.all([
    runXkbcomp(["-w", "0", "-xkb", "-i", String(id), env.DISPLAY ?? "", "-"], env),
    x.ask("xkb", "GetState", coreKeyboard),
  ]);
  return new Layout(Keymap.of(text.toString()), locksOf(group, lockedMods));
}
