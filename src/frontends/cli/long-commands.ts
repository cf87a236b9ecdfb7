import type { RunResult } from "../../contract/results/plans.js";
import { Client } from "../client/client.js";
import { cliOptions } from "./default-view.js";
import { readPlan } from "./plan-file.js";
import { eventLine } from "../text/events.js";
import { printable } from "../text/lines.js";

const pollMs = 30_000;
const clearLine = "\r\x1b[K";

/** The first Ctrl-C ends the work cleanly, and a second ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}

/** Ends a stream of lines: at an interruption, or when one cannot be written. */
export function untilUnwanted(): AbortSignal {
  const unwritable = new AbortController();
  process.stdout.once("error", () => unwritable.abort());
  return AbortSignal.any([interruption(), unwritable.signal]);
}

/** Whatever a plan leaves down comes up when it ends. */
export async function runPlanFile(given: Record<string, unknown>): Promise<RunResult> {
  const plan = await readPlan(String(given.plan));
  const show = (text: string): void => void (process.stderr.isTTY && process.stderr.write(clearLine + text));
  const client = new Client(process.env, {
    ...cliOptions(),
    progress: (step, action) => show(`step ${step}: ${action}`),
  });
  return client.call("run", { ...given, plan }, interruption()).finally(() => show(""));
}

/** Prints a line for each event, until it is interrupted or a line cannot be written. */
export async function streamEvents(given: Record<string, unknown>, json: boolean): Promise<void> {
  const { monitor, cropWindow, isolate, fit, scale, view } = given;
  const client = new Client(process.env, cliOptions());
  const signal = untilUnwanted();
  const { handle } = await client.call("events_start", given);
  console.error("Listening. Ctrl-C ends it.");
  try {
    for (;;) {
      const request = { handle, waitMs: pollMs, monitor, cropWindow, isolate, fit, scale, view };
      const { events, dropped } = await client.call("events_poll", request, signal);
      if (dropped > 0) console.log(json ? JSON.stringify({ kind: "dropped", dropped }) : `(${dropped} dropped)`);
      for (const event of events) console.log(json ? JSON.stringify(event) : printable([eventLine(event)]));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await client.call("events_stop", { handle }).catch(() => {});
  }
}
