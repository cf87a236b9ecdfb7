import { z } from "zod";
import { eventKinds } from "../events.js";
import { limits } from "../limits.js";
import { count, described, scopeOptions, timeoutMs, viewOptions } from "../options.js";
import { actOptions, type Operation } from "./operation.js";

const handle = z.string().min(1).max(100).describe("from events_start");

export const eventOptions = {
  kinds: described(
    z
      .array(z.enum(eventKinds))
      .min(1)
      .default([...eventKinds]),
    "kinds...",
    `only these: ${eventKinds.join(", ")}`,
  ),
  ...scopeOptions,
};

export const eventOperations = {
  events_start: {
    summary: "Start to collect what changes in apps and among windows, and give a handle",
    acts: false,
    positionals: [],
    schema: z.strictObject({
      ...eventOptions,
      expireMs: described(
        z.int().min(1).max(limits.timeoutMs).default(300_000),
        "duration",
        "how long it lasts without a poll (default: 300s)",
      ),
      ...viewOptions,
    }),
    example: "--app calculator --kinds text",
  },
  events_poll: {
    summary: "Take the events since the last poll",
    acts: false,
    positionals: ["handle"],
    schema: z.strictObject({
      handle,
      limit: count(100, limits.bufferedEvents, "the most events to return"),
      waitMs: described(timeoutMs, "duration", "how long to wait for a first one (default: not at all)"),
      ...viewOptions,
    }),
    example: "8f3a01c2d4e5 --wait 10s",
  },
  events_stop: {
    summary: "Stop collecting events",
    acts: false,
    positionals: ["handle"],
    schema: z.strictObject({ handle, ...viewOptions }),
    example: "8f3a01c2d4e5",
  },
} as const satisfies Record<string, Operation>;

/** The client runs a plan, step by step, so that each step is approved and guarded as it would be alone. */
export const planOperations = {
  run: {
    summary: "Run a plan of steps, and stop at the first failure",
    acts: true,
    positionals: ["plan"],
    schema: z.strictObject({
      plan: z.looseObject({}).describe("a JSON file on the command line, and an object elsewhere"),
      then: described(
        actOptions.then,
        "screenshot|snapshot|diff",
        "add this after the last step; a diff comes with each act",
      ),
      thenPath: actOptions.thenPath,
      ...viewOptions,
    }),
    example: "plan.json",
  },
} as const satisfies Record<string, Operation>;
