import { basename, parse } from "node:path";
import QuickLRU from "quick-lru";
import { readText } from "../base/files.js";
import { ancestorsOf, commandLineOf, isOurs, processName, processState, variablesOf } from "../base/processes.js";
import { type Document, documentAt } from "./apps/documents.js";
import { type Entry, installedEntries, interpreters } from "./apps/entries.js";
import { busyProbe } from "./apps/idle.js";
import { launch, launchMark } from "./apps/launch.js";
import { sandboxOf } from "./apps/sandbox.js";
import { showsWhatIsTyped } from "./apps/tty.js";
import type { DesktopAddress } from "./discovery/address.js";

/** The machine's installed apps and running processes. */
export interface Host {
  /** Unless it must be `fresh`, the list may be a moment old. */
  entries(fresh?: boolean): readonly Entry[];
  launch(entry: Entry, uri?: string): Promise<void>;
  documentAt(uri: string): Promise<Document>;
  /** The path of the desktop entry that a process was started from, if GLib started it. */
  launchedFrom(pid: number): string | null;
  /** The text of /proc/PID/maps. */
  mapsOf(pid: number): string;
  sandboxOf(pid: number): string | null;
  /** What its program is called. For an interpreter, that is its script. */
  programsOf(pid: number): string[];
  /** The process, its parent, and so on up. */
  ancestorsOf(pid: number): number[];
  /** The compositor's process, where it can be known. */
  compositor(): number | null;
  isOurs(pid: number): boolean;
  hasEnded(pid: number): boolean;
  kill(pid: number, signal: NodeJS.Signals): void;
  /** Whether a terminal's process is sure not to be asking for a password. */
  showsWhatIsTyped(pid: number): Promise<boolean>;
  /** Gives a test of whether these apps, or a program that passes input on to them, are running just then. */
  busyProbe(pids: readonly number[]): () => boolean;
}

/** Reading every desktop entry takes longer than a click. */
const entriesLastMs = 2000;

export function localHost({ env, pid: compositor }: DesktopAddress): Host {
  const cache = new QuickLRU<"entries", Entry[]>({ maxSize: 1, maxAge: entriesLastMs });
  return {
    entries(fresh = false) {
      if (fresh) cache.clear();
      const entries = cache.get("entries") ?? installedEntries(process.env);
      if (!cache.has("entries")) cache.set("entries", entries);
      return entries;
    },
    launch: (entry, uri) => launch(entry, env, uri),
    documentAt,
    launchedFrom: (pid) => variablesOf(pid, [launchMark])[launchMark] ?? null,
    mapsOf: (pid) => readText(`/proc/${pid}/maps`) ?? "",
    sandboxOf,
    programsOf,
    ancestorsOf,
    compositor: () => compositor,
    isOurs,
    hasEnded: (pid) => [null, "Z"].includes(processState(pid)),
    kill: (pid, signal) => void process.kill(pid, signal),
    showsWhatIsTyped,
    busyProbe,
  };
}

function programsOf(pid: number): string[] {
  const [command = "", ...words] = commandLineOf(pid);
  // Some browsers rewrite their arguments into one.
  const own = [processName(pid) ?? "", basename(command.split(" --")[0] ?? "")];
  const script = own.some((name) => interpreters.test(name)) ? words.find((word) => !word.startsWith("-")) : "";
  const names = [...own, basename(script ?? ""), parse(script ?? "").name].filter(
    (name) => name !== "" && !interpreters.test(name),
  );
  return [...new Set(names)];
}
