import { createInterface } from "node:readline";
import { type Job, now, type Trial } from "../protocol.js";
import { cuaDriver, xa11y } from "./peers.js";
import { floor, truepoint } from "./works.js";

const contenders = { truepoint, floor, xa11y, "cua-driver": cuaDriver };
const works = await contenders[process.argv[2] as keyof typeof contenders]();

for await (const line of createInterface(process.stdin)) {
  const job = JSON.parse(line) as Job;
  const startedMs = now();
  const answer = await works[job.work]?.(job as never);
  console.log(JSON.stringify({ startedMs, ms: now() - startedMs, answer } satisfies Trial));
}
