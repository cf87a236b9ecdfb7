import { filterAsync } from "../../base/async.js";
import type { Surface } from "../../desktops/desktop.js";
import type { SceneCache } from "../scene-cache.js";

const maxSilenceMs = 2000;

/** How long an app that a call is not for may be silent before the call goes on without it. */
export const momentOf = ({ services }: SceneCache): number =>
  Math.min(services.accessibility.timeoutMs / 16, maxSilenceMs);

/** Settles as `work` does, or gives `silent` once the window's app has answered nothing for a moment. */
export async function unlessSilent<T>(cache: SceneCache, window: Surface, work: Promise<T>): Promise<T | "silent"> {
  const [app] = await filterAsync(await cache.applications(), async ({ peer }) => (await peer.pid()) === window.pid);
  return app ? app.peer.whileAnswering(work, momentOf(cache)) : work;
}
