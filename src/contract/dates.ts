import { TruepointError } from "./errors.js";

/** The kinds of HTML's fields for a date or a time. */
export const dateKinds = ["date", "time", "datetime-local", "month", "week"] as const;
export type DateKind = (typeof dateKinds)[number];

export type DateUnit = "year" | "month" | "day" | "week" | "hour" | "minute" | "second";
export type DateValue = Partial<Record<DateUnit, number>>;

const month = String.raw`(?<year>\d{4})-(?<month>0[1-9]|1[0-2])`;
const date = String.raw`${month}-(?<day>\d\d)`;
const time = String.raw`(?<hour>[01]?\d|2[0-3]):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d))?`;
const forms: Record<DateKind, [pattern: string, example: string]> = {
  date: [date, "2024-12-31"],
  time: [time, "18:30"],
  "datetime-local": [`${date}[T ]${time}`, "2024-12-31T18:30"],
  month: [month, "2024-12"],
  week: [String.raw`(?<year>\d{4})-W(?<week>0[1-9]|[1-4]\d|5[0-3])`, "2024-W52"],
};

/** Only ISO 8601 is taken, since 01/02 is not the same day everywhere. */
export function parseDate(kind: DateKind, text: string): DateValue {
  const [pattern, example] = forms[kind];
  const groups: Record<string, string | undefined> = new RegExp(`^${pattern}$`).exec(text.trim())?.groups ?? {};
  const value: DateValue = Object.fromEntries(
    Object.entries(groups).flatMap(([unit, digits]) => (digits === undefined ? [] : [[unit, Number(digits)]])),
  );
  const { year = 0, month = 1, day = 1 } = value;
  if (Object.keys(value).length > 0 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day) return value;
  throw new TruepointError(
    "invalid_arguments",
    `${JSON.stringify(text.slice(0, 80))} is no value for a ${kind} field.`,
    {
      fix: `Write it as ${example}, however the field shows it.`,
    },
  );
}
