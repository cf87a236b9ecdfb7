import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "../../installer/host.js";
import { quietOffice } from "../../toolkits/first-run.js";
import { provide, provideLink } from "./files.js";
import { writeLaunchers } from "./launchers.js";

/**
 * What stays the person's: where Downloads is, fonts, the tools of a shell, and truepoint's own setting and journal. A file
 * that the agent deletes lands in the person's Trash.
 */
const shared = {
  config: ["user-dirs.dirs", "fontconfig", "git", "mise", "truepoint"],
  data: ["Trash", "fonts", "mise"],
  state: ["truepoint"],
} as const;

/** A file manager would start these, and each desktop would index the whole home folder anew. */
const indexers = ["org.freedesktop.LocalSearch3", "org.freedesktop.Tracker3.Miner.Files"];

export function profileFolder(person: Host, name: string): string {
  return join(person.data, "truepoint-desktops", name);
}

/** Writes what the apps of a desktop find at their start: in its `profile`, which is kept, and in its runtime `folder`. */
export function prepareApps(person: Host, folder: string, profile: string): void {
  for (const target of [join(person.data, "Trash"), join(person.state, "truepoint")])
    mkdirSync(target, { recursive: true, mode: 0o700 });
  for (const kind of ["config", "data", "state"] as const) {
    for (const name of shared[kind]) provideLink(join(profile, kind, name), join(person[kind], name));
  }
  provide(join(profile, "config", quietOffice.path), quietOffice.text);
  for (const name of indexers)
    provide(join(folder, "dbus-1/services", `${name}.service`), `[D-BUS Service]\nName=${name}\nExec=/bin/false\n`);
  writeLaunchers(person, folder, profile);
}
