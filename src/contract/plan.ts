import { z } from "zod";
import { TruepointError } from "./errors.js";
import { parseForgivingly } from "./forgiving.js";
import { limits } from "./limits.js";
import { operations, parseArguments, type StepName, stepNames } from "./operations.js";
import { count, scopeOptions, target, timeoutMs } from "./options.js";
import { secretFields, secretSchema } from "./secrets.js";
import { parseTarget, targetFields } from "./target.js";

export type Step =
  | { readonly action: StepName; readonly name?: string; readonly arguments: Record<string, unknown> }
  | (Omit<z.output<typeof eachSchema>, "steps"> & { readonly steps: Step[] });

const resultName = z.string().min(1).max(limits.textBytes).describe("keep this step's result under this name");
const someSteps = z.array(z.unknown()).min(1);
const planSchema = z.strictObject({ $schema: z.string().optional(), version: z.literal(1), steps: someSteps });
const eachSchema = z.strictObject({
  action: z.literal("each"),
  name: resultName.optional(),
  target: target.describe("what to go through"),
  open: z.enum(["click", "hover"]).optional().describe("what to do to each item before its steps"),
  limit: count(100, limits.planItems, "the most items"),
  timeoutMs,
  ...scopeOptions,
  steps: someSteps.describe("run for each item, which is @item"),
});

/** Checks a whole plan. An error names the step and the field. */
export function parsePlan(given: unknown): Step[] {
  let total = 0;
  function stepsOf(steps: unknown[], path: number[]): Step[] {
    const names = new Set<string>();
    return steps.map((each, index) => {
      const place = [...path, index + 1];
      const step = at(`Step ${place.join(".")}`, () => {
        if (++total > limits.planSteps) throw wrong(`a plan has at most ${limits.planSteps} steps`);
        const own = ownPartOf(each, path.length);
        if (own.name !== undefined && names.has(own.name))
          throw wrong(`name: an earlier step is ${JSON.stringify(own.name)} too`);
        if (own.name !== undefined) names.add(own.name);
        return own;
      });
      return step.action === "each" ? { ...step, steps: stepsOf(step.steps, place) } : step;
    });
  }
  return stepsOf(at("The plan", () => checked(planSchema, given)).steps, []);
}

function ownPartOf(given: unknown, depth: number): Exclude<Step, { action: "each" }> | z.output<typeof eachSchema> {
  const { action, name, ...rest } = checked(
    z.looseObject({ action: z.enum([...stepNames, "each"]), name: resultName.optional() }),
    given,
  );
  if (action === "each") {
    if (depth >= limits.planDepth) throw wrong(`each is nested at most ${limits.planDepth} deep`);
    const each = checked(eachSchema, given);
    if (parseTarget(each.target).form === "query") return each;
    throw wrong("target: each takes a role, a name or a selector");
  }
  // An operation with a `name` of its own, as `workspace` has, takes it.
  const step =
    "name" in operations[action].schema.shape
      ? { action, arguments: { ...rest, name } }
      : { action, name, arguments: rest };
  parseArguments(action, depth > 0 ? withItem(step.arguments, "@e1") : step.arguments);
  return step;
}

export const usesItem = (given: Record<string, unknown>): boolean =>
  targetFields.some((field) => given[field] === "@item");

export function withItem(given: Record<string, unknown>, ref: string): Record<string, unknown> {
  const fields = targetFields.filter((field) => given[field] === "@item");
  return { ...given, ...Object.fromEntries(fields.map((field) => [field, ref])) };
}

/** Every step, with those inside an `each`. */
export function everyStep(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => (step.action === "each" ? [step, ...everyStep(step.steps)] : step));
}

export function planJsonSchema(): object {
  const step: z.ZodType = z.lazy(() => z.union([...plain, eachSchema.extend({ steps: z.array(step).min(1) })]));
  const plain = stepNames.map((name) => {
    const { shape }: z.ZodObject = operations[name].schema;
    const secrets = secretFields.flatMap((field) =>
      shape[field] ? [[field, z.union([shape[field], secretSchema])]] : [],
    );
    return z.strictObject({
      action: z.literal(name),
      name: resultName.optional(),
      ...shape,
      ...Object.fromEntries(secrets),
    });
  });
  return z.toJSONSchema(planSchema.extend({ steps: z.array(step).min(1) }), { io: "input", reused: "ref" });
}

function checked<Schema extends z.ZodObject>(schema: Schema, given: unknown): z.output<Schema> {
  const parsed = parseForgivingly(schema, given);
  if (parsed.success) return parsed.data;
  throw wrong(parsed.error.issues.map(({ path, message }) => [...path.slice(0, 1), message].join(": ")).join("; "));
}

function wrong(message: string): TruepointError {
  return new TruepointError("invalid_arguments", `${message}.`, {
    fix: 'A plan is { "version": 1, "steps": [{ "action": "click", "target": "..." }] }, with each operation\'s own arguments.',
  });
}

function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof TruepointError)) throw error;
    throw new TruepointError(error.kind, `${place}: ${error.message}`, error);
  }
}
