import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Job, Trial } from "../protocol.js";
import { cuaDriver, xa11y } from "./peers.js";
import { cli, type Driver, library, mcp, released } from "./truepoint.js";

const drivers = { library, mcp, cli, released, xa11y, "cua-driver": cuaDriver };
const driver: Driver = await drivers[process.argv[2] as keyof typeof drivers]();

const ranMs = (pid?: number): number => (pid ? parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8")) / 1e6 : 0);
const wordsOf = (answer: unknown): string => (typeof answer === "string" ? answer : JSON.stringify(answer ?? null));

async function trialOf({ name, args = {}, together = 1, pid }: Job): Promise<Trial> {
  let failed = false;
  const fail = (error: unknown): string => ((failed = true), String(error));
  const call = await driver(name, args).catch((error: unknown) => () => Promise.reject(error as Error));
  const [ranBefore, startedAt, started] = [ranMs(pid), Date.now(), performance.now()];
  const answers = await Promise.all(Array.from({ length: together }, () => call().catch(fail)));
  const [ms, appMs] = [performance.now() - started, ranMs(pid) - ranBefore];
  const said = answers.map((answer) => wordsOf(typeof answer === "function" ? answer() : answer)).join("\n");
  return { startedAt, ms, appMs, said, failed };
}

console.log("{}");
for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(await trialOf(JSON.parse(line))));
process.exit();
