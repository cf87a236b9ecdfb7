import { setTimeout as sleep } from "node:timers/promises";
import type { Lab } from "../lab/index.js";

/** Long enough for V8 to notice that the service is idle, and to shrink its heap. */
const restMs = 32_000;

/** What the product's service holds after a rest. */
export async function resourcesOf(lab: Lab): Promise<{ megabytes: number; descriptors: number }> {
  await sleep(restMs);
  const script = "cd /proc/$(pgrep -f '[s]ervice/main.js') && awk '/VmRSS/ { print $2 }' status && ls fd | wc -l";
  const { stdout, exitCode } = await lab.run("sh", ["-c", script]);
  if (exitCode !== 0) throw new Error("There is not exactly one service.");
  const [kilobytes = 0, descriptors = 0] = stdout.split("\n").map(Number);
  return { megabytes: Math.round((kilobytes * 1024) / 1e6), descriptors };
}
