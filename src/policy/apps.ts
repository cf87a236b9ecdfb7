import QuickLRU from "quick-lru";
import type { Accessibility } from "../accessibility/accessibility.js";
import type { Surface } from "../desktops/desktop.js";
import { type Entry, foldAppName, hasClassOf, theEntry } from "../desktops/apps/entries.js";
import type { Host } from "../desktops/host.js";

/** All that an app is called, in the form of `foldAppName`. */
export interface AppNames {
  /** Its app id, its desktop entries' ids and names, its program, and the name that it gives to accessibility. */
  readonly own: readonly string[];
  /** Its entries' names in other languages, which count only as wholes. */
  readonly translated: readonly string[];
}

type Owned = Pick<Surface, "id" | "app" | "pid">;

/** The one answer to "which app is this?", for `open`, `close`, `--app` and the policy. */
export class Apps {
  /** By surface, so that a window which has closed is still known, and a pid that is used again is not. */
  readonly #programs = new QuickLRU<string, string[]>({ maxSize: 1000 });
  /** What each process on the accessibility bus calls itself. Null if it does not answer. */
  #accessible = new Map<number | null, string | null>();

  constructor(
    private readonly host: Host,
    private readonly accessibility: Accessibility,
  ) {}

  get installed(): readonly Entry[] {
    return this.host.entries();
  }

  /** The app that `open` means by a name, even if it has only just been installed. */
  entryNamed(name: string): Entry {
    return theEntry(this.host.entries(true), name);
  }

  entryWithId(id: string | null): Entry | undefined {
    return this.host.entries(true).find((entry) => entry.id === id);
  }

  /** Asks the apps that are new on the accessibility bus for their names. */
  async refresh(): Promise<void> {
    const apps = await this.accessibility.applications().catch(() => []);
    const named = apps.map(async (app) => {
      const [pid, identity] = await Promise.all([app.peer.pid(), app.identity().catch(() => null)]);
      return [pid, identity?.name ?? null] as const;
    });
    this.#accessible = new Map((await Promise.all(named)).filter(([pid]) => pid !== null));
  }

  programsOf({ id, pid }: Owned): string[] {
    if (pid === null) return [];
    const key = `${id} ${pid}`;
    if (!this.#programs.has(key)) this.#programs.set(key, this.host.programsOf(pid).map(foldAppName));
    return this.#programs.get(key) ?? [];
  }

  /** Whether its process is on the accessibility bus, as of the last `refresh`. */
  isAccessible({ pid }: Owned): boolean {
    return this.#accessible.has(pid);
  }

  /** Whether its process has yet to say what it is called. */
  isNameless({ pid }: Owned): boolean {
    return this.#accessible.get(pid) === null;
  }

  namesOf(surface: Owned): AppNames {
    const programs = this.programsOf(surface);
    // A web app's window has a class of its own, but its program is still the browser.
    const runs = ({ program, plain }: Entry): boolean => plain && programs.includes(foldAppName(program ?? ""));
    const entries = this.installed.filter((entry) => hasClassOf(entry, surface) || runs(entry)).map(namesOfEntry);
    const direct = [surface.app, this.#accessible.get(surface.pid) ?? ""].map(foldAppName);
    return {
      own: [...direct, ...programs, ...entries.flatMap(({ own }) => own)].filter(Boolean),
      translated: entries.flatMap(({ translated }) => translated),
    };
  }

  /** The windows of the app that a word names. Its app id counts most. With `whole`, a part of a name does not count. */
  async windowsCalled(windows: readonly Surface[], given: string, whole: boolean): Promise<Surface[]> {
    const wanted = foldAppName(given);
    const byId = (fits: (id: string) => boolean): Surface[] => windows.filter(({ app }) => fits(foldAppName(app)));
    const direct = [
      byId((id) => id === wanted),
      byId((id) => (whole ? id.endsWith(`.${wanted}`) : id.includes(wanted))),
    ];
    const found = direct.find(({ length }) => length > 0);
    if (found) return found;
    await this.refresh();
    const called = windows.filter((window) => isCalled(this.namesOf(window), wanted));
    return called.length > 0 || whole ? called : windows.filter((window) => resembles(this.namesOf(window), wanted));
  }

  /** Whether a window belongs to the program that an entry runs, as Writer's does to Calc's. */
  runs({ program }: Entry, window: Surface): boolean {
    return program !== null && this.namesOf(window).own.includes(foldAppName(program));
  }

  /** Whether a window that has just opened is that of an entry which was launched. */
  comesFrom(entry: Entry, window: Surface): boolean {
    // A web app's id may be as short as `X`.
    const alike = !entry.site && entry.classes.some((name) => foldAppName(window.app).includes(foldAppName(name)));
    return alike || hasClassOf(entry, window) || window.app === entry.askedClass || this.#launched(entry, window);
  }

  /** Whether a window is one that the entry opens, so that it need not be launched again. */
  hasWindow(entry: Entry, window: Surface): boolean {
    if (window.app !== entry.askedClass) return hasClassOf(entry, window);
    const isShared = this.installed.some(({ id, askedClass }) => id !== entry.id && askedClass === window.app);
    return !isShared || this.#launched(entry, window);
  }

  #launched({ path }: Entry, { pid }: Owned): boolean {
    return pid !== null && this.host.launchedFrom(pid) === path;
  }

  /** The list of the files that its process has mapped, which tells its toolkit. */
  mapsOf({ pid }: Owned): string {
    return pid === null ? "" : this.host.mapsOf(pid);
  }

  /** The same name for an app and its bus proxy. Null outside a sandbox. */
  sandboxOf(pid: number | null): string | null {
    return pid === null ? null : this.host.sandboxOf(pid);
  }
}

export function namesOfEntry({ names: [name = "", ...translations], classes, program }: Entry): AppNames {
  return {
    own: [name, ...classes, program ?? ""].map(foldAppName).filter(Boolean),
    translated: translations.map(foldAppName),
  };
}

/** Whether a word is one of the names, or the last parts of an id: `calculator` is `org.gnome.Calculator`. */
export function isCalled({ own, translated }: AppNames, word: string): boolean {
  const wanted = foldAppName(word);
  return translated.includes(wanted) || own.some((name) => `.${name}`.endsWith(`.${wanted}`));
}

/** Whether a word is any part of one of the names, with or without its spaces, dots and dashes. */
export function resembles(names: AppNames, word: string): boolean {
  const bare = (text: string): string => text.replace(/[\s._-]/g, "");
  const wanted = bare(foldAppName(word));
  return isCalled(names, word) || (wanted !== "" && names.own.some((name) => bare(name).includes(wanted)));
}
