import { z } from "zod";
import { TruepointError } from "./errors.js";
import { buttons } from "./input.js";
import { limits } from "./limits.js";
import { choice, count, heldModifiers, scopeOptions, target, timeoutMs, viewOptions } from "./options.js";
import type { Results } from "./results.js";
import { parseTarget } from "./target.js";

export interface Operation {
  readonly summary: string;
  /** Acts change the desktop, and run one at a time. */
  readonly acts: boolean;
  /** The arguments that the CLI and the library take by position. */
  readonly positionals: readonly string[];
  readonly schema: z.ZodObject;
  /** The words after the operation's name in a command line. */
  readonly example: string;
}

const observes = { acts: false, positionals: [], example: "" } as const;
const aimOptions = { ...scopeOptions, timeoutMs, ...viewOptions };

export const operations = {
  monitors: { ...observes, summary: "List the monitors", schema: z.strictObject(viewOptions) },
  windows: { ...observes, summary: "List the windows, topmost first", schema: z.strictObject(viewOptions) },
  apps: { ...observes, summary: "List the apps that have windows", schema: z.strictObject(viewOptions) },
  pointer: { ...observes, summary: "Say where the pointer is", schema: z.strictObject(viewOptions) },
  status: {
    ...observes,
    summary: "Say which desktop, accessibility bus and input channel are in use",
    schema: z.strictObject(viewOptions),
  },
  screenshot: {
    summary: "Save a picture of the desktop",
    acts: false,
    positionals: ["path"],
    schema: z.strictObject({
      path: z
        .string()
        .regex(/\.(png|jpe?g|webp)$/i, "expected a file name that ends in .png, .jpg or .webp")
        .describe("the file to write: .png, .jpg or .webp"),
      ...viewOptions,
    }),
    example: "screen.png --fit 1280x800",
  },
  at: {
    summary: "Say what a click would do, and touch nothing",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({ target, ...scopeOptions, ...viewOptions }),
    example: "412,305",
  },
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
  click: {
    summary: "Click a point or a control; without a target, where the last act ended",
    acts: true,
    positionals: ["target"],
    schema: z.strictObject({
      target: target.optional().meta(target.meta() ?? {}),
      button: choice(buttons, "the mouse button"),
      count: count(1, 3, "2 for a double click, 3 for a triple click"),
      modifiers: heldModifiers,
      route: choice(["auto", "action", "raw"], "the control's own action, or raw input; only auto falls back"),
      background: z.boolean().default(false).describe("leave focus and pointer alone, and fail where it would go raw"),
      ...aimOptions,
    }),
    example: "412,305 --button right",
  },
  move: {
    summary: "Move the pointer to a point or a control",
    acts: true,
    positionals: ["target"],
    schema: z.strictObject({ target, modifiers: heldModifiers, ...aimOptions }),
    example: "412,305",
  },
} as const satisfies Record<keyof Results, Operation>;

export type OperationName = keyof typeof operations;
/** What a caller gives. */
export type Arguments<Name extends OperationName> = z.input<(typeof operations)[Name]["schema"]>;
/** What a handler gets, with the defaults filled in. */
export type Request<Name extends OperationName> = {
  [Each in OperationName]: z.output<(typeof operations)[Each]["schema"]>;
}[Name];

export const operationNames = Object.keys(operations) as OperationName[];

/** Refuses everything that can be known to be wrong without asking the desktop. */
export function parseArguments<Name extends OperationName>(name: Name, given: unknown): Request<Name> {
  const refuse = (message: string, fix = `See \`truepoint ${name} --help\`.`): TruepointError =>
    new TruepointError("invalid_arguments", `${name}: ${message}.`, { fix });

  const parsed = operations[name].schema.safeParse(given);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) =>
      path.length > 0 ? `${String(path[0])}: ${message}` : message,
    );
    throw refuse(problems.join("; "));
  }

  const request: Partial<Request<"click">> = parsed.data;
  if (request.target !== undefined) parseTarget(request.target);
  if (request.view && (request.monitor ?? request.cropWindow ?? request.fit ?? request.scale) !== undefined) {
    throw refuse("view excludes the other view options", "Give the token alone: it holds the options of its picture.");
  }
  if (request.monitor && request.cropWindow) throw refuse("monitor and cropWindow exclude each other", "Give one.");
  if (request.background && request.route === "raw") {
    throw refuse("raw input moves the pointer, so it cannot be in the background", "Leave out one of the two.");
  }
  return parsed.data as Request<Name>;
}
