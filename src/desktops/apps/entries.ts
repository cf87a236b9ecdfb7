import { basename } from "node:path";
import { readText } from "../../base/files.js";
import { TruepointError } from "../../contract/errors.js";
import type { Surface } from "../desktop.js";
import { dataFolders, desktopFiles, parseFields, splitExec } from "./desktop-file.js";
import { isOfSite, siteOf } from "./web-apps.js";

/** An installed app, as its desktop entry describes it. */
export interface Entry {
  /** Its file's name without `.desktop`. */
  readonly id: string;
  readonly path: string;
  /** The untranslated one first. */
  readonly names: readonly string[];
  /** What its windows may give as their app. */
  readonly classes: readonly string[];
  /** For a web app, the part of its windows' app id that comes from its address. */
  readonly site: string | null;
  /** The app id that its command asks for, which other entries may ask for too, as Omarchy's do for `TUI.float`. */
  readonly askedClass: string | null;
  /** The program that it runs. Null where that only starts another, as `flatpak` does. */
  readonly program: string | null;
  /** Whether it runs that program as it is, and not as a web app or a terminal for some command. */
  readonly plain: boolean;
  /** Whether launchers show it. */
  readonly listed: boolean;
  /** Whether the session bus starts it. */
  readonly activatable: boolean;
  /** What it can be given to open. */
  readonly takes: "uris" | "files" | null;
  readonly mimeTypes: readonly string[];
  /** Whether it only starts whichever app the person prefers, as `xdg-open` does. */
  readonly forwards: boolean;
}

const maxOffered = 10;
/** These start all sorts of apps, so they say nothing of which. */
const starters = /^(env|sh|bash|flatpak|snap|python\d*|uwsm.*|omarchy-.*|xdg-.*|gapplication)$/;
const forwarders =
  /^(xdg-open|exo-open|kde-open\d*|kioclient\d*|kfmclient|gio|mimeopen|handlr|sensible-.*|(x|gnome)-www-browser)$/;
/** These run all sorts of apps, so their names say nothing of which. */
export const interpreters = /^(python[\d.]*|gjs(-console)?|node|electron\d*|java|perl|ruby|mono|dotnet|(ba|da)?sh)$/;

/** Null for one that is hidden, which also hides those of the same id that come later, and for one that is no app. */
export function parseEntry(id: string, path: string, text: string): Entry | null {
  const fields = parseFields(text);
  if (fields.get("Type") !== "Application" || fields.get("Hidden") === "true") return null;
  const translations = [...fields].flatMap(([key, value]) => (key.startsWith("Name[") ? value : []));
  const { command, rest } = splitExec(fields.get("Exec") ?? "");
  const program = command === "" || starters.test(basename(command)) ? null : basename(command);
  const declared = fields.get("StartupWMClass");
  const site = siteOf(basename(command), fields.get("Exec") ?? "");
  return {
    id,
    path,
    names: [fields.get("Name") ?? id, ...translations],
    // A browser's web apps all run the browser, and tell themselves apart by their class.
    classes: [id, declared ?? (site ? null : program) ?? ""].filter(Boolean),
    site,
    askedClass: /\s--(?:app-id|class)[= ]"?([\w.-]+)/.exec(rest)?.[1] ?? null,
    program,
    plain: !/\s(--app|--class|-e\b|[^\s%-])/.test(rest),
    listed: fields.get("NoDisplay") !== "true",
    activatable: fields.get("DBusActivatable") === "true",
    takes: takenBy(basename(command), rest),
    mimeTypes: (fields.get("MimeType") ?? "").split(";").filter(Boolean),
    forwards: forwarders.test(basename(command)),
  };
}

function takenBy(program: string, rest: string): Entry["takes"] {
  // An interpreter would take the file for its script.
  if (interpreters.test(program) && /^(\s+-\S+)*\s+"?%/.test(rest)) return null;
  const code = /%[fFuU]/.exec(rest.replaceAll("%%", ""))?.[0].toLowerCase();
  return code === undefined ? null : code === "%u" ? "uris" : "files";
}

export function installedEntries(env: NodeJS.ProcessEnv): Entry[] {
  const paths = desktopFiles(dataFolders(env));
  return [...paths].flatMap(([id, path]) => parseEntry(id, path, readText(path) ?? "") ?? []);
}

/** The form in which apps' names are compared. */
export const foldAppName = (name: string): string =>
  name
    .trim()
    .normalize("NFC")
    .toLowerCase()
    .replace(/\.desktop$/, "");

export function hasClassOf({ classes, site }: Entry, { app }: Pick<Surface, "app">): boolean {
  return classes.some((name) => foldAppName(name) === foldAppName(app)) || (site !== null && isOfSite(app, site));
}

/** The entries that a word means: by id, by name, by the id's last part, and then by a part of the name. */
export function entriesNamed(entries: readonly Entry[], given: string): Entry[] {
  const fold = foldAppName;
  const wanted = fold(given);
  const tiers: ((entry: Entry) => boolean)[] = [
    ({ id }) => fold(id) === wanted,
    ({ names: [name = ""], listed }) => listed && fold(name) === wanted,
    ({ id, classes, listed }) =>
      listed && (fold(id).endsWith(`.${wanted}`) || classes.some((name) => fold(name) === wanted)),
    ({ program, plain, listed }) => listed && plain && fold(program ?? "") === wanted,
    ({ names, listed }) => listed && names.some((name) => fold(name) === wanted),
    ({ id, names: [name = ""], listed }) => listed && fold(`${name}\n${id}`).includes(wanted),
  ];
  return tiers.map((test) => entries.filter(test)).find((found) => found.length > 0) ?? [];
}

export function theEntry(entries: readonly Entry[], given: string): Entry {
  const found = entriesNamed(entries, given);
  if (found[0] && found.length === 1) return found[0];
  if (found.length === 0) {
    throw new TruepointError("no_match", `No installed app has the id or name ${JSON.stringify(given)}.`, {
      fix: "Give the name that the launcher shows, or the name of a file in /usr/share/applications. Commands are not run, and a file or an address is given as uri.",
    });
  }
  const ids = found.map(({ id }) => id).sort();
  throw new TruepointError("ambiguous_target", `${found.length} apps match ${JSON.stringify(given)}.`, {
    fix: `Give one id: ${ids.slice(0, maxOffered).join(", ")}${ids.length > maxOffered ? ", ..." : "."}`,
  });
}
