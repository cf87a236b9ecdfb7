import { z } from "zod";
import { limits } from "../limits.js";
import { count, described, optionalTarget, type Scope, scopeOptions, timeoutMs } from "../options.js";
import { parseTarget } from "../target.js";
import { actOptions, type Operation, type Refuse } from "./operation.js";

const window = described(scopeOptions.window, "id", "focus this window first");

type KeyManner = {
  holdMs?: number;
  repeat: number;
  down: boolean;
  up: boolean;
};

export const keyboardOperations = {
  key: {
    summary: "Press a key or a chord in the focused window",
    acts: true,
    positionals: ["chord"],
    schema: z.strictObject({
      chord: z.string().min(1).max(200).describe("X key names joined by +, in any case: Return, ctrl+s, alt+Tab"),
      holdMs: described(z.int().min(0).max(limits.holdMs).optional(), "duration", "how long to hold it"),
      repeat: count(1, limits.keyRepeats, "how often to press it"),
      down: z.boolean().default(false).describe("press it and leave it down"),
      up: z.boolean().default(false).describe("only release it"),
      window,
      ...actOptions,
    }),
    example: "ctrl+s",
    check({ holdMs, repeat, down, up }: KeyManner, refuse: Refuse) {
      if (down && up) throw refuse("down and up exclude each other", "Leave out both for a whole press.");
      if ((down || up) && (holdMs !== undefined || repeat > 1)) throw refuse("down and up exclude hold and repeat");
      if ((holdMs ?? 0) * repeat > limits.holdMs)
        throw refuse(`keys are held for at most ${limits.holdMs / 1000} s in all`);
    },
  },
  type: {
    summary: "Type text into a field, or into whatever has the focus",
    acts: true,
    positionals: ["text"],
    schema: z.strictObject({
      text: z.string().max(limits.typedCharacters).describe("the exact text; a line end is the Return key"),
      into: described(optionalTarget, "target", "the field; the text goes after what it holds"),
      replace: z.boolean().default(false).describe("replace what the field holds"),
      ...scopeOptions,
      window: described(scopeOptions.window, "id", "focus this window first, and search only it"),
      timeoutMs,
      ...actOptions,
    }),
    example: `"Grüße aus Köln" --into 'textbox "City"' --replace`,
    check({ into, app, pid, shell }: Scope & { into?: string }, refuse: Refuse) {
      if (into !== undefined) parseTarget(into);
      else if ((app ?? pid ?? shell) !== undefined) {
        throw refuse(
          "app, pid and shell only narrow the search for a field, and none is named",
          "Name the field with into, or give window, which focuses that window. With neither, the text goes to the focus.",
        );
      }
    },
  },
} as const satisfies Record<string, Operation>;
