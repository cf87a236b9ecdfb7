import QuickLRU from "quick-lru";
import { processName } from "../../base/processes.js";
import type { ShellScene, ShellWindow } from "./protocol.js";

// Files and the portals connect through Mutter's service channel, and GNOME up to 48 gives their windows the shell's pid.

/** The pid of each window, by the window's id; null where none is proved. */
export type Owners = ReadonlyMap<number, number | null>;

const uniqueBusName = /^:[\w.-]+$/;

/**
 * Finds the process that owns each window. Mutter takes the pid from the Wayland connection, so where the shell made that
 * connection for an app, as it does for Files, the pid is the shell's. A signal sent there would end the session.
 */
export class WindowOwners {
  /** The bus never gives a unique name out twice. */
  readonly #pids = new QuickLRU<string, number | null>({ maxSize: 64 });
  readonly #pidOfBusName: (busName: string) => Promise<number | null>;

  constructor(pidOfBusName: (busName: string) => Promise<number | null>) {
    this.#pidOfBusName = pidOfBusName;
  }

  async of(shell: Pick<ShellScene, "shellPid" | "windows">): Promise<Owners> {
    const owners = new Map<number, number | null>();
    for (const window of shell.windows) {
      const pid = window.pid === shell.shellPid ? await this.#ownerOnBus(window, shell.windows) : window.pid;
      const isApp = pid !== null && pid > 0 && pid !== shell.shellPid && processName(pid) !== "Xwayland";
      owners.set(window.id, isApp ? pid : null);
    }
    return owners;
  }

  async #ownerOnBus(window: ShellWindow, windows: readonly ShellWindow[]): Promise<number | null> {
    const busName = busNameOf(window, windows);
    if (busName === null || !uniqueBusName.test(busName)) return null;
    if (!this.#pids.has(busName)) this.#pids.set(busName, await this.#pidOfBusName(busName));
    return this.#pids.get(busName) ?? null;
  }
}

/** An app names its bus connection only on its main windows, so menus and dialogs take their parent's. */
function busNameOf(window: ShellWindow, windows: readonly ShellWindow[]): string | null {
  if (window.busName) return window.busName;
  const others = windows.filter((each) => each !== window);
  const parent = others.find(({ id }) => id === window.parent);
  if (parent?.pid !== window.pid) return null;
  // A portal's dialog has another process's window for its parent. A Wayland popup cannot.
  const sameClient = window.type === "DROPDOWN_MENU" || (window.app !== "" && window.app === parent.app);
  return sameClient ? busNameOf(parent, others) : null;
}
