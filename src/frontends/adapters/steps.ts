import { z } from "zod";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { Arguments } from "../../contract/operations.js";
import type { ImagePoint } from "../../contract/results/common.js";
import { chordOf, modifierNamed } from "./keys.js";

type Act = "click" | "move" | "down" | "up" | "drag" | "scroll" | "key" | "type";
export type ActStep = { [Name in Act]: { operation: Name; arguments: Arguments<Name> } }[Act];

/** A vendor's action is a few of these. */
export type Step = ActStep | { waitMs: number };

export const direction = z.enum(["up", "down", "left", "right"]);
export const seconds = z
  .number()
  .min(0)
  .max(limits.holdMs / 1000);

export const pointOf = ({ x, y }: ImagePoint): string => `${Math.floor(x)},${Math.floor(y)}`;

export const pressing = (keys: string[], manner: Omit<Arguments<"key">, "chord"> = {}): ActStep => ({
  operation: "key",
  arguments: { chord: chordOf(keys), ...manner },
});

export const typing = (text: string): Step[] => (text ? [{ operation: "type", arguments: { text } }] : []);

/** A pointer act with keys held. Those that are no modifiers, such as Space, go down before it and come up after. */
export function holding(keys: string[] | null | undefined, step: ActStep): Step[] {
  const modifiers = (keys ?? []).flatMap((key) => modifierNamed(key) ?? []);
  const others = (keys ?? []).filter((key) => !modifierNamed(key));
  const held = modifiers.length > 0 ? ({ ...step, arguments: { ...step.arguments, modifiers } } as ActStep) : step;
  return others.length > 0 ? [pressing(others, { down: true }), held, pressing(others, { up: true })] : [held];
}

/** About 100 pixels make a notch, and any distance makes at least one. */
export function notchesOf(pixels: number): number {
  return Math.sign(pixels) * Math.min(limits.notches, Math.max(1, Math.round(Math.abs(pixels) / 100))) + 0;
}

export function towards(way: z.infer<typeof direction>, notches: number): { dx: number } | { dy: number } {
  const signed = way === "up" || way === "left" ? -notches : notches;
  return way === "up" || way === "down" ? { dy: signed } : { dx: signed };
}

/** Checks what a model wrote. Fields that the schema does not know are the vendor's own business. */
export function parsed<Schema extends z.ZodType>(action: string, schema: Schema, given: unknown): z.output<Schema> {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new TruepointError("invalid_arguments", `${action}: ${problems.join("; ")}.`, {
    fix: "Correct the action's fields.",
  });
}

export function unknownAction(name: unknown): TruepointError {
  return new TruepointError("invalid_arguments", `${JSON.stringify(name)} is not a computer action.`, {
    fix: "Use one of the actions of the computer tool.",
  });
}
