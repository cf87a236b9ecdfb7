import { Argument, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { parseDuration } from "../../contract/duration.js";
import { flagOf, viewOptions } from "../../contract/options.js";

export function argumentFor(name: string, schema: z.ZodType): Argument {
  return new Argument(schema.safeParse(undefined).success ? `[${name}]` : `<${name}>`, schema.description);
}

/** The schema does the checking. */
export function optionFor(name: string, schema: z.ZodType): Option {
  const flag = flagOf(name);
  const bare = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? schema.unwrap() : schema;
  if (bare instanceof z.ZodBoolean) return new Option(flag, schema.description);

  const option = new Option(`${flag} <${String(schema.meta()?.value)}>`, schema.description);
  if (name in viewOptions) option.helpGroup("View options:");
  if (name.endsWith("Ms")) return option.argParser(duration);
  return bare instanceof z.ZodNumber ? option.argParser(number) : option;
}

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === null) throw new InvalidArgumentError("Expected a duration with its unit, such as 5s or 500ms.");
  return ms;
}

function number(text: string): number {
  if (!/^-?\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}
