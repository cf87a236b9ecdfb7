import { z } from "zod";
import { limits } from "../limits.js";
import { choice, count, described, optionalTarget, scopeOptions, target, timeoutMs, viewOptions } from "../options.js";
import { parseTarget } from "../target.js";
import type { Operation, Refuse } from "./operation.js";

const where = { ...scopeOptions, ...viewOptions };
const patience = described(timeoutMs, "duration", "how long to wait (default: TRUEPOINT_TIMEOUT, or 5s)");

export const snapshotCaps = { all: false, maxDepth: 30, maxNodes: 500 } as const;

export const elementOperations = {
  shell: {
    summary: "List the desktop's panels, docks and menus",
    acts: false,
    positionals: [],
    schema: z.strictObject(viewOptions),
    example: "",
  },
  snapshot: {
    summary: "Outline the controls of the visible windows, or of one element, with refs",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({
      target: optionalTarget,
      all: z.boolean().default(false).describe("include text and containers"),
      maxDepth: described(
        z.int().min(0).max(limits.treeDepth).default(snapshotCaps.maxDepth),
        "n",
        `the most levels below a root (default: ${snapshotCaps.maxDepth})`,
      ),
      maxNodes: count(snapshotCaps.maxNodes, limits.listItems, "the most nodes to return"),
      timeoutMs: patience,
      ...where,
    }),
    example: "--app calculator",
  },
  find: {
    summary: "List the controls that match, with their boxes",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({
      target,
      limit: count(50, limits.listItems, "the most matches to return"),
      detail: choice(["plain", "rich"], "rich adds each control's description and actions"),
      ...where,
    }),
    example: `'button "Save"' --app calculator`,
  },
  read: {
    summary: "Give one element with all its text",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({ target, timeoutMs: patience, ...where }),
    example: `'text "Order number"'`,
  },
  extract: {
    summary: "Give the text of every match",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({ target, limit: count(200, limits.listItems, "the most matches to return"), ...where }),
    example: `'table row' --limit 20`,
  },
  wait: {
    summary: "Wait until an element is there, has a state or a text, or has gone",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({
      target,
      until: choice(["visible", "gone", "enabled", "focused", "checked"], "what it must be"),
      text: described(z.string().min(1).max(limits.targetLength).optional(), "words", "words that it must hold"),
      timeoutMs: patience,
      ...where,
    }),
    example: `'button "Send"' --until enabled`,
    check(request: { target: string }, refuse: Refuse) {
      if (parseTarget(request.target).form !== "point") return;
      throw refuse("a point cannot be waited for", "Give a ref, a name or a selector; `at` gives a point's ref.");
    },
  },
} as const satisfies Record<string, Operation>;
