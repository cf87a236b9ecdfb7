import { z } from "zod";
import { messageOf, TruepointError } from "../../contract/errors.js";

/** Generous, because an emulated machine can take seconds over one frame. */
export const replyTimeoutMs = 15_000;

export const rectSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export function parseReply<T>(who: string, schema: z.ZodType<T>, text: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw unexpected(who, JSON.stringify(text.slice(0, 200)));
  }
  return checkReply(who, schema, value);
}

export function checkReply<T>(who: string, schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw unexpected(who, z.prettifyError(result.error).replace(/\s+/g, " ").slice(0, 300));
}

export function unexpected(who: string, detail: string): TruepointError {
  return new TruepointError("platform", `${who} gave an answer that truepoint does not understand: ${detail}`, {
    fix: `Update truepoint. If that does not help, report this with the version of ${who}.`,
  });
}

export function silent(who: string): TruepointError {
  return new TruepointError("timeout", `${who} did not answer in ${replyTimeoutMs / 1000} s.`, {
    fix: "Check that the desktop is not frozen, then try again.",
  });
}

export function unreachable(who: string, cause: unknown): TruepointError {
  return new TruepointError("no_desktop", `Cannot reach ${who}: ${messageOf(cause)}.`, {
    fix: "Check that the desktop is still running, and run truepoint inside its session.",
    cause,
  });
}

export function notFocused(title: string, why: string): TruepointError {
  return new TruepointError("focus_changed", `The window ${JSON.stringify(title)} could not be focused: ${why}.`, {
    fix: "Take a new screenshot: the window may have closed, or something else may hold the keyboard.",
  });
}
