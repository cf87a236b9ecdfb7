import type { Progress } from "../../base/progress.js";
import { idleCondition } from "../../desktops/apps/idle.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Backends } from "../../policy/gate.js";

/** No protocol tells when apps have dealt with their input, but they sleep again once they have. This is one call's watch for that. */
export class Idleness {
  readonly #seenAt = new Map<number | null, number>();

  constructor(
    private readonly backends: Pick<Backends, "desktop" | "host">,
    private readonly progress: Progress,
  ) {}

  /** An app that never rests, such as a video player, is given `maxMs`. */
  async until(surfaces: readonly (Surface | null)[], maxMs: number, progress: Progress = this.progress): Promise<void> {
    const { desktop, host } = this.backends;
    const pids = surfaces.flatMap((each) => each?.pid ?? []);
    const isIdle = idleCondition(host.busyProbe(pids));
    // An app may also sleep because it waits for the desktop, which an answer of the desktop rules out.
    if (!(await progress.poll(() => desktop.scene().then(isIdle), maxMs))) return;
    for (const pid of pids) this.#seenAt.set(pid, performance.now());
  }

  /** When a surface's app was last seen asleep. */
  seenAt({ pid }: Surface): number {
    return this.#seenAt.get(pid) ?? -Infinity;
  }
}
