import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "../../src/contract/errors.js";

export interface WaitOptions {
  timeoutMs: number;
  intervalMs?: number;
  /** Text whose tail helps to explain a failure. */
  log?: () => string;
  /** Why waiting longer is pointless, once it is. */
  hopeless?: () => string | undefined;
}

type Nothing = undefined | null | false;

export function tail(text: string, count = 25): string {
  return text.trimEnd().split("\n").slice(-count).join("\n");
}

/** Asks until there is an answer. A probe that throws has no answer yet. */
export async function waitFor<T>(
  what: string,
  probe: () => T | Nothing | Promise<T | Nothing>,
  { timeoutMs, intervalMs = 25, log, hopeless }: WaitOptions,
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const reason = hopeless?.() ?? (Date.now() > deadline ? `${timeoutMs / 1000} s passed` : undefined);
    let lastError = "";
    try {
      const answer = await probe();
      if (answer !== undefined && answer !== null && answer !== false) return answer;
    } catch (error) {
      lastError = messageOf(error);
    }
    if (reason !== undefined) {
      throw new Error(
        [`Waited for ${what}, but ${reason}.`, lastError, tail(log?.() ?? "")].filter(Boolean).join("\n"),
      );
    }
    await delay(intervalMs);
  }
}
