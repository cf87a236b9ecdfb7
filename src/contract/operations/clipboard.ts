import { z } from "zod";
import { limits } from "../limits.js";
import { viewOptions } from "../options.js";
import { actOptions, type Operation } from "./operation.js";

export const clipboardOperations = {
  clipboard: {
    summary: "Give the text on the clipboard",
    acts: false,
    positionals: [],
    schema: z.strictObject(viewOptions),
    example: "",
  },
  copy: {
    summary: "Put text on the clipboard",
    acts: true,
    positionals: ["text"],
    schema: z.strictObject({
      text: z.string().max(limits.typedCharacters).describe("the exact text"),
      ...actOptions,
    }),
    example: `"Grüße aus Köln"`,
  },
} as const satisfies Record<string, Operation>;
