import { z } from "zod";
import { buttons } from "../input.js";
import { limits } from "../limits.js";
import { choice, count, described, heldModifiers, optionalTarget, target } from "../options.js";
import { parseTarget } from "../target.js";
import { aimOptions, type Operation, type Refuse } from "./operation.js";

const button = choice(buttons, "the mouse button");
const notches = (description: string): z.ZodDefault<z.ZodInt> =>
  described(z.int().min(-limits.notches).max(limits.notches).default(0), "notches", description);
const halfClick = z.strictObject({ target: optionalTarget, button, modifiers: heldModifiers, ...aimOptions });

export const pointerOperations = {
  click: {
    summary: "Click a point or a control; without a target, where the last act ended",
    acts: true,
    positionals: ["target"],
    schema: z.strictObject({
      target: optionalTarget,
      button,
      count: count(1, 3, "2 for a double click, 3 for a triple click"),
      modifiers: heldModifiers,
      route: choice(["auto", "action", "raw"], "the control's own action, or raw input; only auto falls back"),
      background: z.boolean().default(false).describe("leave focus and pointer alone, and fail where it would go raw"),
      ...aimOptions,
    }),
    example: "412,305 --button right",
    check({ background, route }: { background: boolean; route: string }, refuse: Refuse) {
      if (!background || route !== "raw") return;
      throw refuse("raw input moves the pointer, so it cannot be in the background", "Leave out one of the two.");
    },
  },
  move: {
    summary: "Move the pointer to a point or a control",
    acts: true,
    positionals: ["target"],
    schema: z.strictObject({ target, modifiers: heldModifiers, ...aimOptions }),
    example: "412,305",
  },
  down: {
    summary: "Press a mouse button and leave it down",
    acts: true,
    positionals: ["target"],
    schema: halfClick,
    example: "412,305",
  },
  up: {
    summary: "Release a mouse button, and the modifiers that went down with it",
    acts: true,
    positionals: ["target"],
    schema: halfClick,
    example: "500,305",
  },
  drag: {
    summary: "Press at one place, move to another, and release",
    acts: true,
    positionals: ["from", "to"],
    schema: z.strictObject({
      from: target.describe("where to press: a point or a control"),
      to: target.describe("where to release"),
      via: described(z.array(target).max(limits.viaPoints).default([]), "points...", "points to pass on the way"),
      durationMs: described(
        z.int().min(0).max(limits.holdMs).optional(),
        "duration",
        "how long the move takes (default: about 100ms)",
      ),
      button,
      modifiers: heldModifiers,
      ...aimOptions,
    }),
    example: "412,305 600,305 --via 500,280",
    check({ from, to, via }: { from: string; to: string; via: string[] }, refuse: Refuse) {
      [from, to].forEach(parseTarget);
      if (via.some((each) => parseTarget(each).form !== "point")) throw refuse("via takes only points");
    },
  },
  scroll: {
    summary: "Turn the mouse wheel over a point or a control; without a target, where the last act ended",
    acts: true,
    positionals: ["target"],
    schema: z.strictObject({
      target: optionalTarget,
      dx: notches("wheel notches to the right; negative is left"),
      dy: notches("wheel notches down; negative is up"),
      modifiers: heldModifiers,
      ...aimOptions,
    }),
    example: "412,305 --dy 3",
    check({ dx, dy }: { dx: number; dy: number }, refuse: Refuse) {
      if (dx === 0 && dy === 0) throw refuse("there is nothing to scroll", "Give dx or dy, in wheel notches.");
    },
  },
} as const satisfies Record<string, Operation>;
