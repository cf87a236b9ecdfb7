// What truepoint and its script in KWin say to each other. The script imports only the types.
import { z } from "zod";
import type { Rect } from "../../geometry/spaces.js";
import type { WindowMode } from "../desktop.js";
import { rectSchema } from "../ipc/replies.js";

const point = z.object({ x: z.number(), y: z.number() });
const window = z.object({
  id: z.string(),
  /** Its class in KWin, such as `XdgToplevelWindow`, `XdgPopupWindow`, `LayerShellV1Window` or `X11Window`. */
  shell: z.string(),
  /** Those of KWin's tests for a window's type that hold, such as `dock`. */
  types: z.array(z.string()),
  title: z.string(),
  app: z.string(),
  pid: z.int(),
  /** Of a dock, only the part that takes input. */
  frame: rectSchema,
  client: rectSchema,
  buffer: rectSchema,
  parent: z.string().nullable(),
  modal: z.boolean(),
  workspace: z.string().nullable(),
  active: z.boolean(),
  fullscreen: z.boolean(),
  /** The person has hidden it from screen captures. */
  secret: z.boolean(),
  /** It is minimised or hidden, or on another desktop or activity. */
  away: z.boolean(),
  /** The person is moving or resizing it. */
  dragged: z.boolean(),
  /** At how many of the points that were tried it takes input. */
  input: z.enum(["all", "some", "none"]),
});

const scene = z.object({
  outputs: z.array(z.object({ name: z.string(), bounds: rectSchema, scale: z.number() })),
  /** From the top. */
  windows: z.array(window),
  pointer: point,
  /** Those of the effects that were asked about which are running. */
  effects: z.array(z.string()),
});

export const answers = {
  scene,
  pointer: point,
  running: z.array(z.string()),
  uuid: z.string(),
  focus: z.null(),
  mode: z.enum(["normal", "minimized", "maximized", "fullscreen"]),
  setMode: z.null(),
  place: z.null(),
  close: z.null(),
  workspaces: z.array(z.object({ name: z.string(), active: z.boolean() })),
  showWorkspace: z.null(),
  sendTo: z.null(),
};

export interface Arguments {
  scene: [effects: readonly string[]];
  pointer: [];
  running: [effects: readonly string[]];
  uuid: [id: string];
  focus: [id: string];
  mode: [id: string];
  setMode: [id: string, mode: WindowMode];
  place: [id: string, bounds: Rect<"layout">];
  close: [id: string];
  workspaces: [];
  showWorkspace: [index: number];
  sendTo: [id: string, index: number];
}

export type Method = keyof Arguments;
export type Answer<M extends Method> = z.infer<(typeof answers)[M]>;
export type KwinScene = z.infer<typeof scene>;
export type KwinWindow = z.infer<typeof window>;

export type Request = [method: Method, args: unknown[]];
export const outcomesSchema = z.array(z.object({ result: z.unknown().optional(), error: z.string().optional() }));
export type Outcome = z.infer<typeof outcomesSchema>[number];

/** It stands before the script's code, as the constant `link`. */
export interface Link {
  /** The unique name of truepoint's connection. */
  readonly service: string;
  /** The name under which the script is loaded, and the path on which it calls. */
  readonly name: string;
  /** The script unloads itself when it has had no request for this long. */
  readonly lifetimeMs: number;
}
