import type { z } from "zod";
import { parseDuration } from "./duration.js";

type Given = Record<string, unknown>;

/**
 * Checks arguments as a model writes them: a number, a duration or a truth value in a string, an id as a number, and a
 * point as the arguments `x` and `y`. A value is read in another way only if its field refuses it as it is.
 */
export function parseForgivingly<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  const strict = schema.safeParse(given);
  if (strict.success || typeof given !== "object" || given === null || Array.isArray(given)) return strict;
  const fields: Record<string, z.ZodType | undefined> = schema.shape;
  const respelled = Object.entries(withPointAsTarget(given as Given, "target" in fields)).map(([key, value]) => {
    const field = Object.hasOwn(fields, key) ? fields[key] : undefined;
    return [key, [value, ...otherReadings(key, value)].find((each) => field?.safeParse(each).success) ?? value];
  });
  return schema.safeParse(Object.fromEntries(respelled));
}

function withPointAsTarget(given: Given, takesTarget: boolean): Given {
  const { x, y, ...rest } = given;
  const isPoint = takesTarget && rest.target === undefined && x !== undefined && y !== undefined;
  return isPoint ? { ...rest, target: { x, y } } : given;
}

function otherReadings(key: string, value: unknown): unknown[] {
  if (typeof value === "number") return [String(value)];
  if (typeof value === "string")
    return [scalarIn(value), ...(key.endsWith("Ms") ? [parseDuration(value) ?? value] : [])];
  if (Array.isArray(value)) return [value.map(scalarIn), ...(value.length === 2 ? [[value]] : [])];
  if (typeof value !== "object" || value === null) return [];
  return [Object.fromEntries(Object.entries(value).map(([name, part]) => [name, scalarIn(part)]))];
}

function scalarIn(value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (value === "true" || value === "false") return value === "true";
  return /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value;
}
