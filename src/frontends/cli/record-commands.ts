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
}
