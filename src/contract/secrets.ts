import { z } from "zod";
import { TruepointError } from "./errors.js";

export const secretVariable = (number: number | string): string => `TRUEPOINT_SECRET_${number}`;

export const secretFields = ["text", "value"];

/** Stands for one of those fields of a step. The prefix keeps a plan from typing out any other variable. */
export const secretSchema = z.strictObject({
  secret: z
    .string()
    .regex(/^TRUEPOINT_SECRET_\w+$/)
    .describe("the environment variable that holds the text"),
});

/** The same plan with the text of each secret. It fails before the first step if one is not set. */
export function withSecrets(plan: Record<string, unknown>, env: NodeJS.ProcessEnv): Record<string, unknown> {
  const missing = new Set<string>();
  const filled = (given: unknown): unknown => {
    const name = secretSchema.safeParse(given).data?.secret;
    if (name !== undefined && env[name] === undefined) missing.add(name);
    return name === undefined ? given : env[name];
  };
  const fill = (owner: unknown): unknown => {
    if (typeof owner !== "object" || owner === null || Array.isArray(owner)) return owner;
    const fields = Object.entries(owner).map(([key, value]: [string, unknown]) => {
      if (key === "steps" && Array.isArray(value)) return [key, value.map(fill)];
      return [key, secretFields.includes(key) ? filled(value) : value];
    });
    return Object.fromEntries(fields);
  };
  const result = fill(plan) as Record<string, unknown>;
  if (missing.size === 0) return result;
  throw new TruepointError(
    "invalid_arguments",
    `The plan types secrets that are not set: ${[...missing].join(", ")}.`,
    {
      fix: `Give each text in its environment variable, as in \`read -s ${[...missing][0]} && export ${[...missing][0]}\`.`,
    },
  );
}
