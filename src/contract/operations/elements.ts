import { z } from "zod";
import { parseRange } from "../cells.js";
import { limits } from "../limits.js";
import { parseMenuPath } from "../menu-path.js";
import { choice, count, described, optionalTarget, scopeOptions, target, timeoutMs, viewOptions } from "../options.js";
import { parseTarget } from "../target.js";
import { checkUri } from "../uri.js";
import { elementVerbs, isWindowVerb, type Verb, verbHelp, verbValues, windowVerbs } from "../verbs.js";
import { actOptions, aimOptions, type Operation, type Refuse } from "./operation.js";

const where = { ...scopeOptions, ...viewOptions };
const patience = described(timeoutMs, "duration", "how long to wait (default: TRUEPOINT_TIMEOUT, or 5s)");

const name = z.string().trim().min(1).max(limits.textBytes);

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
    summary: "Outline the controls and text on screen, with refs; or all of one element, in view or not",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({
      target: optionalTarget,
      all: z.boolean().default(false).describe("include every node, in view or not"),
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
    summary: "Give one element with all its text, or a table's rows",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({
      target,
      range: described(z.string().max(40).optional(), "A1:C20", "a table's cells (default: those in view)"),
      timeoutMs: patience,
      ...where,
    }),
    example: `'text "Order number"'`,
    check: ({ range }: { range?: string }) => void (range === undefined || parseRange(range)),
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
  act: {
    summary: "Work a control or a window by a verb",
    acts: true,
    positionals: ["verb", "target", "value"],
    schema: z.strictObject({
      verb: z.enum([...elementVerbs, ...windowVerbs]).describe("what to do; those from activate on are for windows"),
      target: target.describe(`a control as for click, or a window: window "Title", or # and its id`),
      value: z
        .preprocess(
          (given: string | number) => (typeof given === "number" ? String(given) : given),
          z.string().max(limits.typedCharacters),
        )
        .optional()
        .describe("the text, number, option, action, x,y, WxH or workspace that the verb needs"),
      background: z.boolean().default(false).describe("leave focus and pointer alone, or fail"),
      ...aimOptions,
    }),
    example: `select 'combobox "Fruit"' Pear`,
    help: verbHelp,
    check({ verb, value, background }: { verb: Verb; value?: string; background: boolean }, refuse: Refuse) {
      const takes = verbValues[verb];
      if (!takes && value !== undefined)
        throw refuse(`${verb} takes no value`, "Quote a target that has a space in it.");
      const fits = value === undefined ? takes?.optional : takes?.parse?.(value) !== null;
      if (takes && !fits) throw refuse(`${verb} takes ${takes.is}`);
      if (background && isWindowVerb(verb)) throw refuse("a window verb cannot be in the background");
    },
  },
  menu: {
    summary: "Choose from a menu bar, a menu button or an open menu, by the item's path",
    acts: true,
    positionals: ["path"],
    schema: z.strictObject({
      path: z
        .union([z.string().max(limits.targetLength), z.array(z.string()).transform((names) => names.join(" > "))])
        .describe("such as File > Export > As PDF"),
      ...aimOptions,
    }),
    example: `'Data > Sort…'`,
    check: ({ path }: { path: string }) => void parseMenuPath(path),
  },
  open: {
    summary: "Start or focus an app, or open a file or web address, and wait until it can be used",
    acts: true,
    positionals: ["app"],
    schema: z.strictObject({
      app: name.optional().describe("its name in the launcher, or its desktop entry's id"),
      uri: described(
        z.string().max(limits.uriLength).optional(),
        "uri",
        "a file or an http(s) address, to open in that app or the default one",
      ),
      timeoutMs: described(timeoutMs, "duration", "how long to wait (default: TRUEPOINT_TIMEOUT, or 30s)"),
      ...actOptions,
    }),
    example: "calculator",
    check({ app, uri }: { app?: string; uri?: string }, refuse: Refuse) {
      if (uri !== undefined) checkUri(uri, refuse);
      else if (app === undefined) throw refuse("there is nothing to open", "Give an app, a uri, or both.");
    },
  },
  close: {
    summary: "Ask an app to close all its windows",
    acts: true,
    positionals: ["app"],
    schema: z.strictObject({
      app: name.describe("its name, as in apps"),
      pid: described(scopeOptions.pid, "pid", "which one, if it runs twice"),
      force: z.boolean().default(false).describe("kill it if it stays, losing what is unsaved"),
      timeoutMs: patience,
      ...actOptions,
    }),
    example: "calculator",
  },
  workspace: {
    summary: "Go to a workspace, or list them",
    acts: true,
    positionals: ["name"],
    schema: z.strictObject({ name: name.optional().describe("its name or number"), ...actOptions }),
    example: "2",
  },
} as const satisfies Record<string, Operation>;
