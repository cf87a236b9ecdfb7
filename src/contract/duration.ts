import { TruepointError } from "./errors.js";
import { limits } from "./limits.js";

const unitMs = { ms: 1, s: 1000, m: 60_000 } as const;

/** Milliseconds in a text such as `5s` or `250ms`; null when it is no such text. A bare number is ambiguous. */
export function parseDuration(text: string): number | null {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(ms|s|m)$/.exec(text.trim()) ?? [];
  return amount && unit ? Math.round(Number(amount) * unitMs[unit as keyof typeof unitMs]) : null;
}

export function durationFrom(env: NodeJS.ProcessEnv, variable: string): number | undefined {
  const text = env[variable];
  const ms = text ? parseDuration(text) : undefined;
  if (ms === undefined || (ms !== null && ms <= limits.timeoutMs)) return ms;
  throw new TruepointError(
    "invalid_config",
    `${variable} is ${JSON.stringify(text)}, which is not a duration of at most ${limits.timeoutMs / 60_000}m.`,
    {
      fix: `Give it a unit, as in ${variable}=5s or ${variable}=500ms.`,
    },
  );
}
