import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { listFolder, readText } from "../base/files.js";
import { desktopFiles, parseFields, splitExec, systemDataFolders } from "../desktops/apps/desktop-file.js";
import type { Host } from "../installer/host.js";

/** Arch's launchers read flags from a file in the config folder. The key is the file, the value their names. */
const launchers: Record<string, RegExp> = {
  "chromium-flags.conf": /^chromium$/,
  "chrome-flags.conf": /^google-chrome-stable$/,
  "brave-flags.conf": /^brave$/,
  "brave-origin-flags.conf": /^brave-origin$/,
  "microsoft-edge-stable-flags.conf": /^microsoft-edge-stable$/,
  "helium-browser-flags.conf": /^helium-browser$/,
  "opera-flags.conf": /^opera$/,
  "signal-desktop-flags.conf": /^signal-desktop$/,
  "spotify-flags.conf": /^spotify$/,
  "code-flags.conf": /^code$/,
  "codium-flags.conf": /^(vs)?codium$/,
  "electron-flags.conf": /^electron\d*$/,
  "obsidian/user-flags.conf": /^obsidian$/,
};

/** Apps whose files are out of sight, behind a script or in a sandbox, by the id of their desktop entry. */
const knownIds =
  /^(chromium(-browser|_chromium)?|opera|vivaldi-stable|helium(-browser)?|signal(-desktop)?|spotify|org\.chromium\.Chromium|com\.google\.Chrome|com\.brave\.Browser|com\.microsoft\.Edge|com\.vivaldi\.Vivaldi|com\.visualstudio\.code|code_code|md\.obsidian\.Obsidian|com\.slack\.Slack|com\.discordapp\.Discord|org\.signal\.Signal)$/;

/** As in `env A=b chromium`. */
const envPrefix = /^(\S*\/)?env +(\w+=\S* +)*/;

const largestLauncher = 1 << 20;

function launcherText(program: string): string {
  return statSync(program).size > largestLauncher ? "" : (readText(program) ?? "");
}

/** Some old launchers `cat` the file, and would open the words of a comment as addresses. */
const takesComments = (text: string): boolean => !/\bcat +[^|)\n]*flags\.conf"?\)/.test(text);
const readsFlags = (text: string): boolean => text.includes("flags.conf") && takesComments(text);

/** The flags files that exist, and those that an installed launcher would read. */
export function flagsFiles(host: Host): string[] {
  const programs = host.path.flatMap(listFolder);
  const known = Object.entries(launchers).filter(([file, names]) => {
    const texts = programs
      .filter((name) => names.test(name))
      .flatMap((name) => host.which(name) ?? [])
      .map(launcherText);
    return texts.every(takesComments) && (existsSync(join(host.config, file)) || texts.some(readsFlags));
  });
  // Such a file takes the place of the general one.
  const versioned = listFolder(host.config).filter((name) => /^electron\d+-flags\.conf$/.test(name));
  return [...known.map(([file]) => file), ...versioned].map((file) => join(host.config, file));
}

export interface ChromiumEntry {
  readonly id: string;
  readonly source: string;
  readonly text: string;
  /** A program that is there for as long as the app is installed. */
  readonly program: string;
  /** Whether it is a browser whose command begins with that program. */
  readonly isPlainBrowser: boolean;
}

/** The system's desktop entries for apps that are built on Chromium and read no flags file. */
export function chromiumEntries(host: Host): ChromiumEntry[] {
  const folders = systemDataFolders(host.env).filter((folder) => resolve(folder) !== host.data);
  const sources = desktopFiles(folders, 1);
  const names = Object.values(launchers);
  return [...sources].sort().flatMap(([id, source]) => {
    const text = readText(source) ?? "";
    const { exec, name, program } = programOfEntry(host, text);
    if (!program || !(knownIds.test(id) || liesBesideChromium(program))) return [];
    if (names.some((each) => each.test(basename(name))) && readsFlags(launcherText(program))) return [];
    const exported = join(dirname(source), "../../bin", id);
    const isFlatpak = program.endsWith("/flatpak");
    const isPlainBrowser = !isFlatpak && exec.startsWith(name) && /^MimeType *=.*x-scheme-handler\/http/m.test(text);
    return [{ id, source, text, isPlainBrowser, program: isFlatpak && existsSync(exported) ? exported : program }];
  });
}

/** An entry's command, the program in it as it is written, and that program's path if it is installed. */
export function programOfEntry(host: Host, entry: string): { exec: string; name: string; program: string | null } {
  const exec = parseFields(entry).get("Exec") ?? "";
  const name = splitExec(exec.replace(envPrefix, "")).command;
  return { exec, name, program: name ? host.which(name) : null };
}

/** Adds options to each command of an entry, before the files that it is given. */
export function withOptions(entry: string, options: string): string {
  return entry.replace(
    /^(Exec *=.*?)( +(?:@@|--\s|"?%[uUfF]).*)?$/gm,
    (_, start, files = "") => `${start} ${options}${files}`,
  );
}

/** `id` is that of its desktop entry. */
export function isBuiltOnChromium(id: string, program: string): boolean {
  const names = [knownIds, ...Object.values(launchers)];
  return knownIds.test(id) || names.some((each) => each.test(basename(program))) || liesBesideChromium(program);
}

/** Every build of Chromium has this file beside its program. VS Code's command lies one folder down. */
function liesBesideChromium(program: string): boolean {
  const folder = dirname(realpathSync(program));
  return [folder, dirname(folder)].some((each) => existsSync(join(each, "resources.pak")));
}
