import { type Command, InvalidArgumentError } from "commander";
import type { LogOptions } from "./log.js";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

export function addRecordCommands(root: Command, json: boolean): void {
  root
    .command("log")
    .description("Print the journal of acts: when, which client, what, where, the route and the effect")
    .option("--follow", "go on printing acts as they are made, until Ctrl-C; with --json, an object on each line")
    .option("--last <n>", "only the latest acts (default: all, or 10 with --follow)", wholeNumber)
    .addHelpText("after", "\nExample:\n  truepoint log --last 20")
    .action(async (options: LogOptions) => (await import("./log.js")).runLog(options, json));

  const trace = root
    .command("trace")
    .description("Record every call with pictures, as one page and as a plan")
    .addHelpText("after", "\nExample:\n  truepoint trace start\n  truepoint trace stop job.html --plan job.json");
  trace
    .command("start")
    .description("Begin to record the calls of every client of this desktop")
    .action(async () => (await import("./trace.js")).startTrace(json));
  trace
    .command("stop")
    .description("End the trace, and write it as one self-contained page")
    .argument("<file.html>", "the page to write")
    .option("--plan <file.json>", "also write its acts as a plan for `run`")
    .action(async (page: string, { plan }: { plan?: string }) =>
      (await import("./trace.js")).stopTrace(page, plan, json),
    );
}
