import { join } from "node:path";
import { readText } from "../../base/files.js";
import { pollUntil } from "../../base/time.js";
import type { Host } from "../../installer/host.js";
import type { KwinConnection } from "./connection.js";
import { entryPaths, pauseEntryName } from "./entries.js";

/** As KDE's shortcut service numbers them. */
const bits = { Meta: 0x1000_0000, Ctrl: 0x0400_0000, Alt: 0x0800_0000, Shift: 0x0200_0000, Esc: 0x0100_0000 };

/** Every layout has Escape in the same place. Plasma takes it with Meta, with Meta+Ctrl and with Meta+Shift. */
export const chords = ["Meta+Alt+Esc", "Meta+Ctrl+Shift+Esc", "Meta+Alt+Shift+Esc", "Meta+Ctrl+Alt+Esc"];

const codeOf = (chord: string): number =>
  chord.split("+").reduce((code, name) => code | bits[name as keyof typeof bits], 0);

const bindTimeoutMs = 4000;
const shortcuts = { path: "/kglobalaccel", interface: "org.kde.KGlobalAccel" };

/** The chord that is ours already, or else the first that nothing has. `kwin` is null outside the session. */
export async function freeChord(host: Host, kwin: KwinConnection | null): Promise<string | null> {
  const ours = /^X-KDE-Shortcuts=(.*)$/m.exec(readText(entryPaths(host).pause) ?? "")?.[1];
  if (ours !== undefined && chords.includes(ours)) return ours;
  const stored = (readText(join(host.config, "kglobalshortcutsrc")) ?? "").split(/[=,\n]|\\t/);
  for (const chord of chords) {
    const owner = kwin && (await ownerOf(kwin, codeOf(chord)));
    if (owner === pauseEntryName || (!owner && !stored.includes(chord))) return chord;
  }
  return null;
}

/**
 * KDE can miss a new entry, and for a moment it may not find one. Registering an action without a name makes it read the
 * entry, which is what System Settings does.
 */
export async function bindChord(kwin: KwinConnection): Promise<void> {
  const nameless = { ...shortcuts, signature: "as", body: [[pauseEntryName, "", "", ""]] };
  await pollUntil(async () => {
    for (const member of ["doRegister", "unRegister"]) await kwin.call({ ...nameless, member });
    return (await boundChord(kwin)) !== null;
  }, bindTimeoutMs);
}

/** What pauses truepoint at this moment, as the person may have chosen another key. Null if nothing does. */
export async function boundChord(kwin: KwinConnection): Promise<string | null> {
  const action = [pauseEntryName, "_launch", "", ""];
  const [codes] = await kwin.call<[number[]]>({ ...shortcuts, member: "shortcut", signature: "as", body: [action] });
  for (const code of codes.filter((each) => each !== 0)) {
    if ((await ownerOf(kwin, code)) === pauseEntryName)
      return chords.find((chord) => codeOf(chord) === code) ?? "A key of your own";
  }
  return null;
}

async function ownerOf(kwin: KwinConnection, code: number): Promise<string | undefined> {
  const [action] = await kwin.call<[string[]]>({ ...shortcuts, member: "action", signature: "i", body: [code] });
  return action[0];
}
