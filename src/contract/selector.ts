import { TruepointError } from "./errors.js";
import { limits } from "./limits.js";
import { type Role, roleNamed, roles } from "./roles.js";

export const textFields = ["name", "value", "description", "id", "role"] as const;
/** These are `true` or `false`. */
export const stateFields = [
  "checked",
  "disabled",
  "editable",
  "enabled",
  "expanded",
  "focusable",
  "focused",
  "modal",
  "password",
  "required",
  "selected",
] as const;
export const operators = ["=", "*=", "^=", "$="] as const;

export interface Filter {
  readonly field: (typeof textFields)[number] | (typeof stateFields)[number];
  readonly operator: (typeof operators)[number];
  readonly value: string;
}

export interface Step {
  /** Whether it must be a child of the step before, and not just somewhere inside it. */
  readonly child: boolean;
  readonly role: Role | null;
  /** From `role "name"`. */
  readonly name: string | null;
  /** From `text "words"`. */
  readonly words: string | null;
  readonly filters: readonly Filter[];
  /** Counts from 1. */
  readonly nth: number | null;
}

const generalFix = `Give a point (412,305), a ref (@e7), a role and a quoted name (button "Save"), text "words", or a selector (dialog > button[name^="Sa"]). In a shell, put single quotes around the whole of it.`;
/** How much of a target an error quotes on each side of the fault. */
const excerpt = 30;

/** A quote closes a name only where a name can end, so that `'Don't save'` is one. Like pairs with like if it can. */
const quotations = [
  ['"', '"'],
  ["'", "'"],
  ["“”„", "”“"],
  ['"“”„', '"”“'],
  ["'‘’", "'’"],
  ["«", "»"],
].map(([open, close]) => new RegExp(String.raw`[${open}](?:[^\\]|\\.)*?[${close}](?=$|[\s[\]:>#]|,\S)`, "sy"));

class Reader {
  at = 0;

  constructor(private readonly text: string) {}

  get ended(): boolean {
    return this.at >= this.text.length;
  }

  /** Consumes a match of a sticky pattern, and gives its first group or else all of it. */
  take(pattern: RegExp): string | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (!found) return null;
    this.at = pattern.lastIndex;
    return found[1] ?? found[0];
  }

  quoted(): string | null {
    if (this.take(/\s*(?=["'“”„‘’«])/y) === null) return null;
    const whole =
      quotations.reduce<string | null>((found, pattern) => found ?? this.take(pattern), null) ??
      this.fail("this quote is never closed");
    // A name may be copied from a result, where it is written as in JSON.
    return whole.slice(1, -1).replace(/\\(u[0-9a-f]{4}|.)/gs, (_, escape: string) => {
      if (escape.length === 5) return String.fromCharCode(Number.parseInt(escape.slice(1), 16));
      return { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }[escape] ?? escape;
    });
  }

  fail(problem: string, fix: string = generalFix, at: number = this.at): never {
    const before = `${at > excerpt ? "…" : ""}${this.text.slice(Math.max(0, at - excerpt), at)}`;
    const after = `${this.text.slice(at, at + excerpt)}${this.text.length > at + excerpt ? "…" : ""}`;
    throw new TruepointError(
      "invalid_selector",
      `At character ${at + 1} of the target, ${problem}: ${before}▶${after}`,
      {
        fix,
      },
    );
  }
}

export function parseSelector(text: string): Step[] {
  const reader = new Reader(text);
  const steps = [readStep(reader, false)];
  while (!reader.ended) {
    const child = reader.take(/\s*>\s*/y) !== null;
    if (!child && reader.take(/\s+/y) === null) reader.fail("a space, `>` or the end was expected");
    if (steps.length === limits.selectorSteps) {
      reader.fail(`it has more than ${limits.selectorSteps} steps`, "Leave steps out: a space means anywhere inside.");
    }
    steps.push(readStep(reader, child));
  }
  return steps;
}

function readStep(reader: Reader, child: boolean): Step {
  const start = reader.at;
  const word = reader.take(/\*|[\p{L}_][\p{L}\d_]*/uy);
  const quoted = word === null ? null : reader.quoted();
  const isContent = word?.toLowerCase() === "text";
  if (isContent && !quoted?.trim()) {
    reader.fail("`text` needs words in quotes", `Write text "Order number". A field to type in is a textbox.`, start);
  }
  const role = word === null || word === "*" || isContent ? null : (roleNamed(word) ?? notARole(reader, word, start));

  const filters: Filter[] = [];
  for (let filter = readFilter(reader); filter; filter = readFilter(reader)) filters.push(filter);
  if (reader.at === start) reader.fail("a role, `text`, `#id` or `[filter]` was expected");
  const names = isContent ? { name: null, words: quoted } : { name: quoted, words: null };
  return { child, role, ...names, filters, nth: readNth(reader) };
}

function notARole(reader: Reader, word: string, at: number): never {
  const fix = `Write a role, then the name in quotes: button "Save". The roles are ${roles.join(", ")}.`;
  return reader.fail(`${JSON.stringify(word)} is not a role`, fix, at);
}

function readFilter(reader: Reader): Filter | null {
  if (reader.take(/#/y)) {
    return { field: "id", operator: "=", value: reader.take(/[\p{L}\d_.-]+/uy) ?? reader.fail("an id was expected") };
  }
  if (!reader.take(/\[\s*/y)) return null;
  const fix = `Write a filter as [name="Save"] or [checked=true]. The operators are ${operators.join(" ")}, and the fields ${[...textFields, ...stateFields].join(", ")}.`;
  const start = reader.at;
  const word = reader.take(/[\w-]+/y)?.toLowerCase();
  const state = stateFields.find((each) => each === word);
  const field = state ?? textFields.find((each) => each === word) ?? reader.fail("a field was expected", fix, start);
  const operator = (reader.take(/\s*([*^$]?=)\s*/y) ??
    reader.fail("an operator was expected", fix)) as Filter["operator"];
  const valueAt = reader.at;
  const value = reader.quoted() ?? reader.take(/[^\s\]"']+/y) ?? reader.fail("a value was expected", fix);
  if (state && (operator !== "=" || !["true", "false"].includes(value))) {
    reader.fail(`${state} is either =true or =false`, fix, valueAt);
  }
  if (!reader.take(/\s*\]/y)) reader.fail("`]` was expected", fix);
  return { field, operator, value };
}

function readNth(reader: Reader): number | null {
  if (reader.take(/(?=:)/y) === null) return null;
  const fix = "Write :nth(2) for the second of all matches.";
  if (!reader.take(/:nth\(\s*/y)) reader.fail("only :nth(N) may follow a colon", fix);
  const number = reader.take(/[1-9]\d{0,8}/y) ?? reader.fail(":nth counts from 1", fix);
  if (!reader.take(/\s*\)/y)) reader.fail("`)` was expected", fix);
  return Number(number);
}
