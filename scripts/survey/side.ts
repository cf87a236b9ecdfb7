import { messageOf } from "../../src/contract/errors.js";
import type { AtResult } from "../../src/contract/results/acts.js";
import type { Bounds, ImagePoint, Window } from "../../src/contract/results/common.js";
import type { Connection } from "../../src/index.js";
import { bootLab } from "../lab/boot.js";
import type { DesktopName, Lab } from "../lab/index.js";
import type { PackageSet } from "../lab/root/packages.js";
import { waitFor } from "../lab/wait.js";
import { Observer } from "./observer/observer.js";
import { boxLimit, type Click, type Move } from "./records.js";
import { contains, edgeError, overhang } from "./rectangles.js";

/** In layout units, which are also the pixels of the default view. The widget factories need this much. */
export const screen: Bounds = { x: 0, y: 0, width: 1536, height: 864 };

export type SideName = "auto" | "raw";
export type Both<T> = Record<SideName, T>;

export interface Stage {
  desktop: DesktopName;
  scale: number;
  packages: PackageSet;
  /** Whether the product waits as long for an app as it does in the tests. */
  patient?: boolean;
}

const targetAt = ({ x, y }: ImagePoint): string => `${x},${y}`;
const failure = (error: unknown): Click => ({ error: messageOf(error) });

/** One of the two desktops. */
export class Side {
  static async start(name: SideName, { desktop, scale, packages, patient }: Stage): Promise<Side> {
    // `startLab` would give both sides the one desktop that is kept up.
    const { lab } = await bootLab(desktop, { packages, animations: true, virtualMonitors: [modeAt(scale)] });
    try {
      await lab.setMonitors([{ ...modeAt(scale), scale }]);
      // The lab gives apps more time than a user's desktop does.
      const connection = await lab.connect(undefined, patient ? {} : { env: { TRUEPOINT_APP_TIMEOUT: null } });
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

  /** Clicks as an agent does, and leaves the route to the product. */
  clickAsAgent(move: Move): Promise<Click> {
    return this.targetOf(move)
      .then((target) => this.product.click(target))
      .catch(failure);
  }

  /** Comes to rest beside the point, which gives the app time to show its hover, then moves on to it and presses. */
  clickAsPerson({ point, approach }: Move): Promise<Click> {
    return this.hover(approach)
      .then(() => this.product.click(targetAt(point), { route: "raw" }))
      .catch(failure);
  }

  async hover(point: ImagePoint): Promise<void> {
    await this.product.move(targetAt(point));
  }

  at(point: ImagePoint): Promise<AtResult> {
    return this.product.at(targetAt(point));
  }

  private async targetOf({ kind, point, named }: Move): Promise<string> {
    if (!named) return targetAt(point);
    if (kind === "selector") return named.selector;
    const { elements } = await this.product.find(named.selector, { limit: 500 });
    // Each service estimates a box from what it has seen so far, so only exact ones need agree.
    let same = elements.find(
      ({ bounds, placement }) =>
        bounds &&
        (placement === "exact" && named.isExact
          ? edgeError(bounds, named.bounds) <= boxLimit
          : contains(bounds, point)),
    );
    // `find` gives a row and its own switch as one: the switch.
    same ??= elements.find(({ bounds }) => bounds && overhang(bounds, named.bounds) <= boxLimit);
    if (!same) {
      const found = JSON.stringify(elements.map(({ bounds, placement }) => ({ bounds, placement })));
      throw new Error(`find gave no ${named.selector} where the other desktop has it, but ${found}`);
    }
    return same.ref;
  }

  async windows(): Promise<Window[]> {
    return (await this.product.windows()).windows;
  }

  /** Ends what a subject's clicks have started, which would be in the next one's way. */
  async clear(): Promise<void> {
    // Openbox has a window of its own in which it asks about an app that does not answer.
    const { stdout: manager } = await this.lab.run("pgrep", ["-x", "openbox"]);
    const isEmpty = async (): Promise<boolean> => {
      const windows = await this.windows();
      const pids = windows.flatMap(({ pid }) => (pid && String(pid) !== manager.trim() ? String(pid) : []));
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
