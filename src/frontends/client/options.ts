import { z } from "zod";
import { TruepointError } from "../../contract/errors.js";
import { type Guard, guardSchema } from "../../contract/guard.js";
import { parseArguments } from "../../contract/operations.js";
import type { ViewOptions } from "../../contract/options.js";
import type { Approve, ClientOptions } from "./client.js";

/** The view options are the defaults for every call. */
export type ConnectOptions = ViewOptions & Guard & { approve?: Approve };

const schema = guardSchema
  .extend({ approve: z.custom<Approve>((value) => typeof value === "function", "expected a function").optional() })
  .loose();

export function clientOptions(given: ConnectOptions): ClientOptions {
  const parsed = schema.safeParse(given);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
    throw new TruepointError("invalid_arguments", `${problems.join("; ")}.`, {
      fix: "readOnly and allowPasswordPrompts are booleans, allowApps and denyApps lists of names, approve a function.",
    });
  }
  const { approve, readOnly, allowApps, denyApps, allowPasswordPrompts, ...view } = parsed.data;
  return {
    approve,
    guard: { readOnly, allowApps, denyApps, allowPasswordPrompts },
    view: parseArguments("monitors", view),
  };
}
