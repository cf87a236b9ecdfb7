import type { z } from "zod";
import { TruepointError } from "./errors.js";
import { clipboardOperations } from "./operations/clipboard.js";
import { parseForgivingly } from "./forgiving.js";
import { elementOperations } from "./operations/elements.js";
import { keyboardOperations } from "./operations/keyboard.js";
import { observeOperations } from "./operations/observe.js";
import type { Operation, Refuse } from "./operations/operation.js";
import { pointerOperations } from "./operations/pointer.js";
import { eventOperations, planOperations } from "./operations/sequences.js";
import type { Results } from "./results/index.js";
import { parseTarget } from "./target.js";
import { isWindowVerb, type Verb } from "./verbs.js";

export type { Operation };

const windowId = /^(\d+|0x[\da-f]+)$/i;

export const operations = {
  ...observeOperations,
  ...elementOperations,
  ...pointerOperations,
  ...keyboardOperations,
  ...clipboardOperations,
  ...eventOperations,
  ...planOperations,
} as const satisfies Record<keyof Results, Operation>;

export type OperationName = keyof typeof operations;
/** What a caller gives. */
export type Arguments<Name extends OperationName> = z.input<(typeof operations)[Name]["schema"]>;
/** What a handler gets, with the defaults filled in. */
export type Request<Name extends OperationName> = {
  [Each in OperationName]: z.output<(typeof operations)[Each]["schema"]>;
}[Name];

/** Any of the arguments that acts have. */
export type AnyRequest = Partial<
  Request<"click"> &
    Request<"drag"> &
    Request<"scroll"> &
    Request<"key"> &
    Request<"type"> &
    Request<"act"> &
    Request<"menu"> &
    Request<"open"> &
    Request<"workspace">
>;

export const operationNames = Object.keys(operations) as OperationName[];

/** What the service does, and a plan's step may be. */
export type StepName = Exclude<OperationName, "run">;
export const stepNames = operationNames.filter((name): name is StepName => name !== "run");

/** Whether its result is a picture, and its `path` therefore a file. */
export const givesPicture = (name: string): boolean => name === "screenshot" || name === "zoom";

/** The argument that names the file for an operation's picture. */
export const fileArgument = (name: string): "path" | "thenPath" => (givesPicture(name) ? "path" : "thenPath");

/** Refuses everything that can be known to be wrong without asking the desktop. */
export function parseArguments<Name extends OperationName>(name: Name, given: unknown): Request<Name> {
  const refuse: Refuse = (message, fix = `See \`truepoint ${name} --help\`.`) =>
    new TruepointError("invalid_arguments", `${name}: ${message}.`, { fix });

  const operation: Operation = operations[name];
  const parsed = parseForgivingly(operation.schema, given);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) =>
      path.length > 0 ? `${String(path[0])}: ${message}` : message,
    );
    throw refuse(problems.join("; "));
  }

  const request: Partial<Request<"click">> = parsed.data;
  // A number can be nothing but an id where a window is meant.
  if ("verb" in request && isWindowVerb(request.verb as Verb))
    request.target = request.target?.replace(windowId, "#$&");
  if (request.target !== undefined) parseTarget(request.target);
  if (
    request.view &&
    (request.monitor ?? request.cropWindow ?? (request.isolate || undefined) ?? request.fit ?? request.scale) !==
      undefined
  ) {
    throw refuse("view excludes the other view options", "Give the token alone: it holds the options of its picture.");
  }
  if (request.monitor && request.cropWindow) throw refuse("monitor and cropWindow exclude each other", "Give one.");
  if (request.isolate && !request.cropWindow)
    throw refuse("isolate needs a window", "Give its id as cropWindow (--crop-window).");
  if (request.thenPath !== undefined && request.then !== "screenshot") {
    throw refuse("thenPath is the file of a screenshot", "Give `--then screenshot` with it.");
  }
  operation.check?.(request as never, refuse);
  return parsed.data as Request<Name>;
}
