import { setTimeout as sleep } from "node:timers/promises";
import type { Lab } from "../lab/index.js";

/** V8 shrinks an idle heap by itself, but may take up to two minutes to begin. */
const restMs = 120_000;

/** What the product's service holds, after a rest unless that is waived. */
export async function resourcesOf(lab: Lab, rest = true): Promise<{ megabytes: number; descriptors: number }> {
  if (rest) await sleep(restMs);
  const script = "cd /proc/$(pgrep -f '[s]ervice/main.js') && awk '/VmRSS/ { print $2 }' status && ls fd | wc -l";
  const { stdout, exitCode } = await lab.run("sh", ["-c", script]);
  if (exitCode !== 0) throw new Error("There is not exactly one service.");
  const [kilobytes = 0, descriptors = 0] = stdout.split("\n").map(Number);
  return { megabytes: Math.round((kilobytes * 1024) / 1e6), descriptors };
}
