import { limits } from "../../contract/limits.js";
import { secretVariable } from "../../contract/secrets.js";
import { secretMarks, type TracedCall } from "../../contract/trace.js";

type Step = Record<string, unknown>;

export interface TracedPlan {
  readonly plan: { version: 1; steps: Step[] };
  /** The variables that it needs. */
  readonly secrets: string[];
  /** What may keep it from doing the same again. */
  readonly caveats: string[];
}

const marksIn = (value: unknown): string[] =>
  [...JSON.stringify(value).matchAll(secretMarks)].map(([, number = ""]) => number);

/** A text becomes one step for each secret in it, and one for what lies between. */
function withSecretsNamed(step: Step): Step[] {
  const field = step.action === "act" ? "value" : "text";
  const text = step[field];
  if (typeof text !== "string" || marksIn(text).length === 0) return [step];
  const [first, ...rest] = text
    .split(secretMarks)
    .map((part, index) => (index % 2 === 1 ? { secret: secretVariable(part) } : part))
    .filter((part) => part !== "");
  // Only typing can go on where it has stopped.
  const goesOn = step.action === "type" || ["set-value", "type-text"].includes(String(step.verb));
  if (rest.length > 0 && !goesOn) return [step];
  return [{ ...step, [field]: first }, ...rest.map((part) => ({ action: "type", text: part }))];
}

export function stepsOf({ replay }: TracedCall): Step[] {
  return replay?.steps.flatMap(withSecretsNamed) ?? [];
}

export function planOf(calls: readonly TracedCall[]): TracedPlan {
  const steps: Step[] = [];
  const caveats: string[] = [];
  for (const [index, call] of calls.entries()) {
    const own = stepsOf(call);
    steps.push(...own);
    const subject = own.length > 0 ? `Step ${steps.length}` : `Call ${index + 1} (${call.operation})`;
    if (call.replay?.caveat) caveats.push(`${subject} ${call.replay.caveat}.`);
    if (marksIn(own).length > 0)
      caveats.push(`${subject} has a mark in the place of a password. Write that part anew.`);
  }
  const json = JSON.stringify(steps, null, 2);
  if (steps.length === 0) caveats.push("It has no steps, since no act was made.");
  if (steps.length > limits.planSteps || Buffer.byteLength(json) > limits.requestBytes)
    caveats.push(
      `Split it: a plan runs at most ${limits.planSteps} steps, from a file of ${limits.requestBytes} bytes.`,
    );
  const named = steps.flatMap(({ text, value }) => (text ?? value) as string | { secret: string } | undefined);
  const secrets = [...new Set(named.flatMap((each) => (typeof each === "object" ? each.secret : [])))];
  return { plan: { version: 1, steps }, secrets, caveats };
}
