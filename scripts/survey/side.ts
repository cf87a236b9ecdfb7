import { messageOf } from "../../src/contract/errors.js";
import type { Route } from "../../src/contract/results/acts.js";
import type { Bounds, ImagePoint, Window } from "../../src/contract/results/common.js";
import type { Connection } from "../../src/index.js";
import { bootLab } from "../lab/boot.js";
import type { DesktopName, Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import { Observer } from "./observer/observer.js";
import type { Click } from "./records.js";

/** In layout units, which are also the pixels of the default view. The widget factories need this much. */
export const screen: Bounds = { x: 0, y: 0, width: 1536, height: 864 };

export type SideName = "auto" | "raw";
export type Both<T> = Record<SideName, T>;

/** One of the two desktops. */
export class Side {
  static async start(name: SideName, desktop: DesktopName, scale: number): Promise<Side> {
    // `startLab` would give both sides the one desktop that is kept up.
    const { lab } = await bootLab(desktop, { virtualMonitors: [modeAt(scale)] });
    try {
      await lab.setMonitors([{ ...modeAt(scale), scale }]);
      const connection = (await lab.connect(undefined, { env: { TRUEPOINT_APP_TIMEOUT: "10s" } })) as Connection;
      return new Side(name, lab, connection, await Observer.start(lab));
    } catch (error) {
      await lab.stop();
      throw error;
    }
  }

  private constructor(
    readonly name: SideName,
    readonly lab: Lab,
    readonly product: Connection,
    readonly observer: Observer,
  ) {}

  async click({ x, y }: ImagePoint, route: Route | "auto" = this.name): Promise<Click> {
    return this.product.click(`${x},${y}`, { route }).catch((error: unknown) => ({ error: messageOf(error) }));
  }

  async windows(): Promise<Window[]> {
    return (await this.product.windows()).windows;
  }

  /** Ends what a subject's clicks have started, which would be in the next one's way. */
  async clear(): Promise<void> {
    const isEmpty = async (): Promise<boolean> => {
      const windows = await this.windows();
      const pids = windows.flatMap(({ pid }) => (pid ? String(pid) : []));
      if (pids.length > 0) await this.lab.run("kill", ["-KILL", ...pids]);
      return windows.length === 0;
    };
    await waitFor("the desktop to be empty", isEmpty, { timeoutMs: this.lab.patienceMs });
  }
}

function modeAt(scale: number): { width: number; height: number } {
  return { width: Math.round(screen.width * scale), height: Math.round(screen.height * scale) };
}

/** Waits for both even if one fails, so that nothing is left under way. */
export async function onBoth<From, To>(pair: Both<From>, work: (each: From) => Promise<To>): Promise<Both<To>> {
  const [auto, raw] = [work(pair.auto), work(pair.raw)];
  await Promise.allSettled([auto, raw]);
  return { auto: await auto, raw: await raw };
}
