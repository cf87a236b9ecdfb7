import { listFolder } from "../../base/files.js";
import { processesNamed, processState, withDescendants } from "../../base/processes.js";
import { pollUntil } from "../../base/time.js";
import type { Scene } from "../desktop.js";

const timeoutMs = 1500;
const quietSamples = 4;
/** How long polling takes to see that many. */
export const idleCheckMs = 7;
/** These stand between the desktop and its apps, for input or for the clipboard. */
const intermediaries = ["Xwayland", "fcitx5", "ibus-daemon", "wl-copy", "xclip", "truepoint-clip"];

function busy(pid: number): boolean {
  return listFolder(`/proc/${pid}/task`).some((thread) => /[RD]/.test(processState(`${pid}/task/${thread}`) ?? ""));
}

/** Xwayland and the other middlemen are watched together with the apps and their children. */
export function busyProbe(pids: readonly number[]): () => boolean {
  const watched = [...new Set([...pids.flatMap(withDescendants), ...processesNamed(intermediaries)])];
  return () => watched.some(busy);
}

/** A condition to poll: whether the processes have been asleep at several looks in a row. */
export function idleCondition(isBusy: () => boolean): () => boolean {
  let quiet = 0;
  return () => (quiet = isBusy() ? 0 : quiet + 1) >= quietSamples;
}

/**
 * When a seat gains its first pointer or keyboard, each app has to ask for it, and misses what is sent before then.
 * No protocol tells when they have. But the news wakes them, so they have dealt with it once they sleep again.
 */
export async function untilAppsIdle(scene: Scene): Promise<void> {
  const pids = [...new Set([...scene.surfaces.flatMap(({ pid }) => pid ?? []), ...processesNamed(["Xwayland"])])];
  await pollUntil(
    idleCondition(() => pids.some(busy)),
    timeoutMs,
  );
}
