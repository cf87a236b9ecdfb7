import { Argument, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { parseDuration } from "../../contract/duration.js";
import { flagOf, viewOptions } from "../../contract/options.js";
import { isPoint, targetFields } from "../../contract/target.js";
import { isWindowVerb, type Verb } from "../../contract/verbs.js";

export function argumentFor(name: string, schema: z.ZodType): Argument {
  return new Argument(schema.safeParse(undefined).success ? `[${name}]` : `<${name}>`, schema.description);
}

/** The schema does the checking. */
export function optionFor(name: string, schema: z.ZodType): Option {
  const flag = flagOf(name);
  const bare = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? schema.unwrap() : schema;
  const option = new Option(
    bare instanceof z.ZodBoolean ? flag : `${flag} <${String(schema.meta()?.value)}>`,
    schema.description,
  );
  if (name in viewOptions) option.helpGroup("View options:");
  if (name.endsWith("Ms")) return option.argParser(duration);
  return bare instanceof z.ZodNumber ? option.argParser(number) : option;
}

/** A point may come as two words, as in `click 412 305`. */
export function withPointsJoined(words: readonly string[], positionals: readonly string[]): string[] {
  const joined = [...words];
  for (const [at, name] of positionals.entries()) {
    const pair = joined
      .slice(at, at + 2)
      .join(" ")
      .replaceAll("\0", "");
    // After a verb, the two may as well be a window's id and a workspace.
    const mayBeWindow = positionals[0] === "verb" && isWindowVerb(joined[0] as Verb);
    if (targetFields.includes(name) && !mayBeWindow && isPoint(pair)) joined.splice(at, 2, pair);
  }
  return joined;
}

/** No word of a command line can hold a NUL, so one in front keeps a point such as -5,10 from being read as an option. */
export const masked = (word: string): string => (/^-[\d.]+,/.test(word) ? `\0${word}` : word);

export function unmasked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unmasked);
  return typeof value === "string" ? value.replace(/^\0/, "") : value;
}

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === null) throw new InvalidArgumentError("Expected a duration with its unit, such as 5s or 500ms.");
  return ms;
}

export function number(text: string): number {
  if (!/^-?\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}
