import { z } from "zod";
import { rectSchema } from "../ipc/replies.js";
import type { Method, Methods } from "./protocol.js";

const point = z.object({ x: z.number(), y: z.number() });

const window = z.object({
  id: z.number(),
  type: z.string(),
  title: z.string(),
  app: z.string(),
  pid: z.int(),
  busName: z.string().nullable(),
  frame: rectSchema,
  buffer: rectSchema,
  client: rectSchema.nullable(),
  x11: z.boolean(),
  parent: z.number().nullable(),
  attached: z.boolean(),
  workspace: z.int().nullable(),
  focused: z.boolean(),
  hidden: z.boolean(),
  fullscreen: z.boolean(),
  animating: z.boolean(),
  overChrome: z.boolean(),
});

export const greetingSchema = z.object({ protocol: z.int() });
export const replySchema = z.union([
  z.object({ error: z.string() }),
  z.object({ result: z.unknown(), bytes: z.int().min(0) }),
]);

export const resultSchemas: { [Name in Method]: z.ZodType<Methods[Name]["gives"]> } = {
  scene: z.object({
    shellPid: z.int(),
    monitors: z.array(rectSchema),
    monitorsSerial: z.int(),
    windows: z.array(window),
    chrome: z.array(z.object({ id: z.int(), name: z.string(), bounds: rectSchema })),
    pointer: point,
    overview: z.boolean(),
    showsWindows: z.boolean(),
    modal: z.boolean(),
    prompt: z.boolean(),
  }),
  pointer: point,
  devices: z.array(z.string()),
  capture: z.null(),
  wakeWindow: z.null(),
  captureWindow: z.null(),
  focus: z.boolean(),
  mode: z.int(),
  setMode: z.null(),
  place: z.null(),
  close: z.null(),
  workspaces: z.object({ count: z.int(), active: z.int() }),
  showWorkspace: z.null(),
  sendTo: z.null(),
  plug: z.null(),
  move: z.null(),
  button: z.null(),
  wheel: z.null(),
  keys: z.null(),
  stir: z.null(),
  primeWheel: z.null(),
  keyboard: z.object({ group: z.int(), capsLock: z.boolean(), numLock: z.boolean(), composing: z.boolean() }),
  mouse: z.object({ leftHanded: z.boolean(), naturalScroll: z.boolean() }),
  clipboardTypes: z.array(z.string()),
  xwayland: z.object({ DISPLAY: z.string(), XAUTHORITY: z.string() }).nullable(),
  showRing: z.null(),
  hideRing: z.null(),
  stopButton: z.null(),
};
