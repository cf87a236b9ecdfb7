// Gives apps their options whichever way they are started: by a desktop entry, or by name from a shell.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { readText } from "../../base/files.js";
import { shellWord } from "../../base/shell.js";
import { dataFolders, desktopFiles } from "../../desktops/apps/desktop-file.js";
import type { Host } from "../../installer/host.js";
import { programOfEntry, withOptions } from "../chromium-apps.js";
import { provide, provideLink } from "./files.js";
import { type AppOptions, optionsFor } from "./options.js";

/** Other names of browsers, which no desktop entry uses. */
const aliases = ["firefox", "google-chrome", "x-www-browser", "gnome-www-browser"];

/** Writes `bin/` and `share/` in a desktop's folder, which come first in its search paths. */
export function writeLaunchers(person: Host, folder: string, profile: string): void {
  const names = new Set(aliases);
  const applications = join(folder, "share/applications");
  for (const [id, source] of desktopFiles(dataFolders(person.env))) {
    const text = readText(source) ?? "";
    const { name, program } = programOfEntry(person, text);
    const options = program && optionsFor(person, profile, { id, program });
    if (!options) continue;
    const shared = text.replace(/^Exec *=.*/gm, (line) => line.replace(options.personal, ""));
    const entry = join(applications, `${id}.desktop`);
    if (basename(program) === "flatpak") {
      provide(entry, withOptions(shared, options.words.map(execWord).join(" ")));
      continue;
    }
    // The script has the program's name, by which an app is recognised.
    const script = join(folder, "launchers", id, basename(program));
    provide(script, launcherScript(program, options), 0o700);
    provide(entry, withProgram(shared, name, execWord(script)));
    names.add(basename(program));
  }
  for (const name of names) {
    const program = person.which(name);
    const options = program && optionsFor(person, profile, { id: name, program });
    if (options) provide(join(folder, "bin", name), launcherScript(program, options), 0o700);
  }
  for (const name of ["uwsm", "uwsm-app"])
    if (person.which(name)) provide(join(folder, "bin", name), withoutUwsm, 0o700);
  keepDefaultApps(person, applications);
}

export function launcherScript(program: string, { words, once }: AppOptions): string {
  const start = (...added: string[]): string => `exec ${[program, ...added].map(shellWord).join(" ")} "$@"`;
  // One launcher may call another, as Debian's firefox does firefox-esr.
  const given = once ? `for word; do case $word in ${once}) ${start()} ;; esac; done\n` : "";
  return `#!/bin/sh\n${given}${start(...words)}\n`;
}

/** Omarchy starts its apps through uwsm, which needs the person's systemd. It names a browser by its full path. */
const withoutUwsm = `#!/bin/sh
case \${0##*/} in uwsm) [ "$1" = app ] || exit 1; shift ;; esac
case $1 in -*) while [ "$1" != -- ]; do shift || exit 1; done; shift ;; esac
launcher="\${0%/*}/\${1##*/}"
if [ -f "$launcher" ]; then shift; exec "$launcher" "$@"; fi
exec "$@"
`;

function withProgram(entry: string, old: string, program: string): string {
  return entry.replace(/^Exec *=.*/gm, (line) =>
    line.replace(/(?<=^Exec *=|\s)(?:"([^"]*)"|(\S+))/g, (word, quoted?: string) =>
      (quoted ?? word) === old ? program : word,
    ),
  );
}

/** Quoted as the Desktop Entry Specification asks, which escapes a backslash twice over. */
function execWord(text: string): string {
  const escaped = text
    .replace(/["`$\\]/g, "\\$&")
    .replaceAll("\\", "\\\\")
    .replaceAll("%", "%%");
  return /^[\w./=-]+$/.test(text) ? text : `"${escaped}"`;
}

/** A type of file opens in the same app as on the person's desktop. */
function keepDefaultApps(person: Host, applications: string): void {
  const sources = dataFolders(person.env).map((folder) => join(folder, "applications"));
  // GLib ignores what later folders say of an entry that an earlier one has, so the first repeats it all, in order.
  const handlers = new Map<string, string>();
  for (const source of sources) {
    for (const [, type = "", ids] of (readText(join(source, "mimeinfo.cache")) ?? "").matchAll(/^([^=\n]+)=(.*)$/gm))
      handlers.set(type, `${handlers.get(type) ?? ""}${ids}`);
  }
  const lines = [...handlers].map(([type, ids]) => `${type}=${ids}\n`);
  provide(join(applications, "mimeinfo.cache"), `[MIME Cache]\n${lines.join("")}`);

  const desktops = (person.env.XDG_CURRENT_DESKTOP ?? "").toLowerCase().split(":");
  const lists = sources.flatMap((source) => desktops.map((desktop) => join(source, `${desktop}-mimeapps.list`)));
  const defaults = lists.find((path) => existsSync(path));
  if (defaults) provideLink(join(applications, "mimeapps.list"), defaults);
}
