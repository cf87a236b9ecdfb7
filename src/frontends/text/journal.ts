import type { JournalEntry } from "../../contract/journal.js";
import { printable, quoted, words } from "./lines.js";

/** What was done, where, and what came of it: `click button "Save" in gedit: confirmed (action)`. */
export function actSummary(entry: JournalEntry): string {
  const { operation, details, control, points, app, route, effect, error, sent } = entry;
  const what = words(
    operation,
    ...details,
    control?.role,
    control?.name && quoted(control.name),
    points.length > 0 && `at ${points.join(" to ")}`,
    app && `in ${app}`,
  );
  const how = error ? words(error, sent !== "no" && `sent: ${sent}`) : route;
  return printable([`${what}: ${effect} (${how})`]);
}

/** In the reader's own time zone. */
function localTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

export function journalLine(entry: JournalEntry): string {
  return printable([[localTime(entry.time), entry.desktop, entry.client, actSummary(entry)].join("  ")]);
}
