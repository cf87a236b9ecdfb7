import { processesNamed, processName } from "../../base/processes.js";
import { runsOnDisplay } from "../wayland/display.js";
import { Notifications } from "./notifications.js";

/** Programs that put layers over the windows: on-screen keyboards, docks, volume displays and widget shells. */
const overlayPrograms = [
  "wvkbd-mobintl",
  "wvkbd-deskintl",
  "wvkbd",
  "squeekboard",
  "sysboard",
  "nwg-dock",
  "lavalauncher",
  "wob",
  "swayosd-server",
  "avizo-service",
  "syshud",
  "wshowkeys",
  "quickshell",
  "qs",
  "eww",
  "ags",
];

/** Reading every process's name takes milliseconds, which is too long for each scene. */
const programsMaxAgeMs = 1000;

/** What may lie over the windows in layers that sway does not list. */
export class Overlays {
  readonly #env: Record<string, string>;
  readonly #notifications: Notifications;
  #programs: { readonly names: readonly string[]; readonly at: number } | undefined;

  constructor(env: Record<string, string>) {
    this.#env = env;
    this.#notifications = new Notifications(env);
  }

  /** Each program's name, and `notifications` while one may show. */
  async names(): Promise<string[]> {
    return [...((await this.#notifications.mayShow()) ? ["notifications"] : []), ...this.#runningPrograms()];
  }

  close(): Promise<void> {
    return this.#notifications.close();
  }

  #runningPrograms(): readonly string[] {
    const now = performance.now();
    if (!this.#programs || now - this.#programs.at > programsMaxAgeMs) {
      const pids = processesNamed(overlayPrograms).filter((pid) => runsOnDisplay(pid, this.#env) ?? true);
      this.#programs = { names: [...new Set(pids.flatMap((pid) => processName(pid) ?? []))], at: now };
    }
    return this.#programs.names;
  }
}
