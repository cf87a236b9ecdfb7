import { sleep } from "../../base/time.js";
import type { JournalEntry } from "../../contract/journal.js";
import { JournalReader } from "../../service/record/journal-reader.js";
import { journalLine } from "../text/journal.js";
import { untilUnwanted } from "./long-commands.js";

export interface LogOptions {
  follow?: boolean;
  last?: number;
}

const pollMs = 200;
/** As `tail -f` does. */
const lastBeforeFollowing = 10;

export async function runLog(
  { follow, last = follow ? lastBeforeFollowing : Infinity }: LogOptions,
  json: boolean,
): Promise<void> {
  const reader = new JournalReader(process.env, process.env.TRUEPOINT_DESKTOP || undefined);
  const all = reader.read();
  const entries = all.slice(Math.max(0, all.length - last));
  if (reader.skipped > 0) console.error(`Left out ${reader.skipped} lines that are damaged, or of a later version.`);
  const print = (some: JournalEntry[]): void => {
    if (some.length > 0)
      console.log(some.map((entry) => (json ? JSON.stringify(entry) : journalLine(entry))).join("\n"));
  };
  if (!follow) {
    if (json) console.log(JSON.stringify({ entries, total: all.length, truncated: entries.length < all.length }));
    else if (all.length === 0) console.log("No acts.");
    else print(entries);
    return;
  }
  const signal = untilUnwanted();
  print(entries);
  while (!signal.aborted)
    await sleep(pollMs, signal).then(
      () => print(reader.read()),
      () => {},
    );
}
