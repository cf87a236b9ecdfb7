import { z } from "zod";
import { limits } from "../limits.js";
import { choice, count, scopeOptions, target, viewOptions } from "../options.js";
import type { Operation } from "./operation.js";

export const elementOperations = {
  find: {
    summary: "List the controls that match, with their boxes",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({
      target,
      limit: count(50, limits.listItems, "the most matches to return"),
      detail: choice(["plain", "rich"], "rich adds each control's description and actions"),
      ...scopeOptions,
      ...viewOptions,
    }),
    example: `'button "Save"' --app calculator`,
  },
} as const satisfies Record<string, Operation>;
