import { z } from "zod";
import { type Modifier, modifiers } from "./input.js";
import { limits } from "./limits.js";
import { shellKinds } from "./shell.js";

/** `value` is the word that stands for an option's argument in the CLI's help. */
export const described = <Schema extends z.ZodType>(schema: Schema, value: string, description: string): Schema =>
  schema.meta({ value, description });

const word = z.string().min(1).max(limits.textBytes);

const pointObject = z.strictObject({ x: z.number(), y: z.number() });

export const isPointObject = (given: unknown): boolean => pointObject.safeParse(given).success;

export const target = described(
  z
    .union([z.string().max(limits.targetLength), pointObject, z.tuple([z.number(), z.number()]).readonly()], {
      error: `expected a target such as "412,305" or 'button "Save"'`,
    })
    .transform((given) => (typeof given === "string" ? given : "x" in given ? `${given.x},${given.y}` : given.join())),
  "target",
  `a point (412,305), a ref (@e7), button "Save", text "words", a role, or a selector`,
);

export const optionalTarget = target.optional().meta(target.meta() ?? {});

export const viewOptions = {
  monitor: described(word.optional(), "name", "narrow the view to this monitor"),
  cropWindow: described(word.optional(), "id", "narrow the view to this window, or to this app id's topmost"),
  isolate: z
    .boolean()
    .optional()
    .describe("only that window's own pixels and controls, though it is covered or hidden"),
  fit: described(
    z
      .string()
      .regex(/^[1-9]\d{0,4}x[1-9]\d{0,4}$/i, "expected a size such as 1280x800")
      .optional(),
    "WxH",
    "shrink the view to fit this size, keeping its shape",
  ),
  scale: described(z.number().min(0.01).max(16).optional(), "n", "pixels for each layout unit"),
  view: described(word.optional(), "token", "the view of an earlier screenshot; excludes the other view options"),
};

export const viewSchema = z.strictObject(viewOptions);
export type ViewOptions = z.infer<typeof viewSchema>;

export const scopeOptions = {
  app: described(word.optional(), "name", "search only this app"),
  pid: described(z.int().positive().optional(), "pid", "search only this process"),
  window: described(word.optional(), "id", "search only this window"),
  shell: described(z.enum(shellKinds).optional(), "kind", "search this kind of the desktop's own parts instead"),
};

export type Scope = z.infer<z.ZodObject<typeof scopeOptions>>;

export const defaultTimeoutMs = 5000;

export const timeoutMs = described(
  z.int().min(0).max(limits.timeoutMs).optional(),
  "duration",
  "how long to wait for a named control to be visible and enabled (default: TRUEPOINT_TIMEOUT, or 5s)",
);

const modifierSynonyms = new Map<string, Modifier>([
  ["control", "ctrl"],
  ["meta", "super"],
  ["cmd", "super"],
  ["win", "super"],
]);

export const heldModifiers = described(
  z
    .union([z.string(), z.array(z.string())])
    .transform((given) => {
      const names = (Array.isArray(given) ? given : given.split(/[+,]/)).map((name) => name.trim().toLowerCase());
      return [...new Set(names.map((name) => modifierSynonyms.get(name) ?? name))];
    })
    .pipe(z.array(z.enum(modifiers)))
    .default([]),
  "keys",
  "keys to hold, joined by +: ctrl, shift, alt, super",
);

export function choice<const Words extends readonly [string, ...string[]]>(
  words: Words,
  description: string,
): z.ZodDefault<z.ZodEnum<{ [Word in Words[number]]: Word }>> {
  return described(z.enum(words).default(words[0] as never), words.join("|"), `${description} (default: ${words[0]})`);
}

export function count(fallback: number, most: number, description: string): z.ZodDefault<z.ZodInt> {
  return described(z.int().min(1).max(most).default(fallback), "n", `${description} (default: ${fallback})`);
}

/** `cropWindow` is `--crop-window` on the command line, and `timeoutMs` is `--timeout`. */
export function flagOf(name: string): string {
  return `--${name.replace(/Ms$/, "").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
