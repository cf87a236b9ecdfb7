import { pollUntil } from "../input/poll.js";
import type { Scene } from "./desktop.js";
import { listFolder, processesNamed, processState } from "./processes.js";

const patienceMs = 1500;
const quietSamples = 4;

/**
 * When a seat gains its first pointer or keyboard, each app has to ask for it, and misses what is sent before then.
 * No protocol tells when they have. But the news wakes them, so they have dealt with it once they sleep again.
 */
export async function untilAppsIdle(scene: Scene): Promise<void> {
  const pids = new Set([...scene.surfaces.flatMap(({ pid }) => pid ?? []), ...processesNamed(["Xwayland"])]);
  const busy = (pid: number): boolean =>
    listFolder(`/proc/${pid}/task`).some((thread) => /[RD]/.test(processState(`${pid}/task/${thread}`) ?? ""));
  let quiet = 0;
  await pollUntil(() => (quiet = [...pids].some(busy) ? 0 : quiet + 1) >= quietSamples, patienceMs);
}
