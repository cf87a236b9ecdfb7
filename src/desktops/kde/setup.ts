import { existsSync } from "node:fs";
import { left } from "../../installer/changes/change.js";
import { ownFile } from "../../installer/changes/file.js";
import { attempt, type Check, ok, runSetup, warn } from "../../installer/check.js";
import { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";
import type { DesktopSetup, RunningDesktop } from "../backend.js";
import type { DesktopAddress } from "../discovery/address.js";
import { waylandPath } from "../wayland/socket.js";
import { KwinConnection } from "./connection.js";
import { connectorProgram } from "./connector-program.js";
import { connectorPath, entryPaths, grantEntry, pauseEntry } from "./entries.js";
import { readLocks } from "./keyboard.js";
import { bindChord, boundChord, freeChord } from "./pause-key.js";

export const kdeSetup: DesktopSetup = {
  isInstalled: (host) => host.which("kwin_wayland") !== null,
  steps: async (host, running) => [await kwinStep(host, running)],
  afterUninstall: rereadEntries,
  checks: async (running) => [
    await attempt("keys", () => checkKeys(running)),
    await attempt("pause_key", () => withKwin(running, checkPauseKey), warn),
  ],
};

async function kwinStep(host: Host, running: RunningDesktop | null): Promise<Step> {
  const connector = connectorPath(host.home);
  const chord = await (running ? withKwin(running, (kwin) => freeChord(host, kwin)) : freeChord(host, null));
  const { grant, pause } = entryPaths(host);
  return {
    id: "kde",
    summary: `In KDE, ${chord ? `bind ${chord} to \`truepoint pause\`, and ` : ""}allow a small program of truepoint's, and not Node, to capture the screen and to see Caps Lock`,
    changes: [
      ownFile(host, connector, connectorProgram(), { mode: 0o700 }),
      ownFile(host, grant, grantEntry(connector)),
      chord
        ? ownFile(host, pause, pauseEntry(host.launcher, chord))
        : () => left("Meta+Esc is taken with every modifier. Bind `truepoint pause` yourself, in System Settings."),
    ],
    async activate() {
      if (!running) return;
      await rereadEntries(running);
      if (chord) await withKwin(running, bindChord);
    },
    afterwards: chord ? `${chord} pauses every agent${running ? " from now on" : ""}.` : undefined,
  };
}

/** KDE keeps an index of desktop entries for each language and list of data folders, so this runs as an app would. */
async function rereadEntries(running: RunningDesktop): Promise<void> {
  await new Host(await running.appVariables()).ask("kbuildsycoca6");
}

async function withKwin<T>({ env }: DesktopAddress, work: (kwin: KwinConnection) => Promise<T>): Promise<T> {
  const kwin = new KwinConnection(env);
  return work(kwin).finally(() => kwin.close());
}

async function checkKeys({ env }: DesktopAddress): Promise<Check> {
  await readLocks(waylandPath(env));
  return ok("keys", "KWin tells whether Caps Lock is on, so keys give the right letters.");
}

async function checkPauseKey(kwin: KwinConnection): Promise<Check> {
  // KDE may keep the key of an entry that has been removed.
  const chord = existsSync(entryPaths(new Host(process.env)).pause) && (await boundChord(kwin));
  if (chord) return ok("pause_key", `${chord} pauses truepoint.`);
  const fix = `${runSetup} If you have, give "Pause truepoint" a free key under Shortcuts in System Settings.`;
  return warn("pause_key", "No key is known to pause truepoint.", fix);
}
