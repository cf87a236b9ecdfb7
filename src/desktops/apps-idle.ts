import { pollUntil } from "../input/poll.js";
import type { Scene } from "./desktop.js";
import { listFolder, processesNamed, processState, withDescendants } from "./processes.js";

const patienceMs = 1500;
const quietSamples = 4;
/** These stand between the desktop and its apps, for input or for the clipboard. */
const middlemen = ["Xwayland", "fcitx5", "ibus-daemon", "wl-copy", "xclip"];

function busy(pid: number): boolean {
  return listFolder(`/proc/${pid}/task`).some((thread) => /[RD]/.test(processState(`${pid}/task/${thread}`) ?? ""));
}

async function untilIdle(pids: number[], mostMs: number, between: () => Promise<unknown>): Promise<void> {
  let quiet = 0;
  await pollUntil(async () => {
    await between();
    return (quiet = pids.some(busy) ? 0 : quiet + 1) >= quietSamples;
  }, mostMs);
}

/**
 * When a seat gains its first pointer or keyboard, each app has to ask for it, and misses what is sent before then.
 * No protocol tells when they have. But the news wakes them, so they have dealt with it once they sleep again.
 */
export function untilAppsIdle(scene: Scene): Promise<void> {
  const pids = new Set([...scene.surfaces.flatMap(({ pid }) => pid ?? []), ...processesNamed(["Xwayland"])]);
  return untilIdle([...pids], patienceMs, () => Promise.resolve());
}

/**
 * Nor does any protocol tell when an app has dealt with its input. An app may also sleep because it waits for the
 * desktop, which `askDesktop` rules out. One that never rests, such as a video player, is given `mostMs`.
 */
export function untilAppIdle(pid: number | null, askDesktop: () => Promise<unknown>, mostMs: number): Promise<void> {
  return untilIdle([...(pid === null ? [] : withDescendants(pid)), ...processesNamed(middlemen)], mostMs, askDesktop);
}
