import { z } from "zod";

const address = z.string().regex(/^0x[0-9a-f]+$/);
const pair = z.tuple([z.number(), z.number()]);

/** Up to 0.56 a workspace has an `id`. Later it has an `address`, and an `id` only if it is numbered. */
const workspace = z.object({ id: z.number().optional(), address: z.string().optional(), name: z.string() });

const monitor = z.object({
  id: z.number(),
  name: z.string(),
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  scale: z.number(),
  transform: z.int(),
  reserved: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  activeWorkspace: workspace,
  specialWorkspace: workspace,
  disabled: z.boolean().optional(),
  mirrorOf: z.string().optional(),
});

const client = z.object({
  address,
  mapped: z.boolean(),
  hidden: z.boolean(),
  visible: z.boolean().optional(),
  acceptsInput: z.boolean().optional(),
  at: pair,
  size: pair,
  workspace,
  monitor: z.number(),
  floating: z.boolean(),
  pinned: z.boolean(),
  /** 1 is maximised, 2 is full screen, and up to 0.55 both together are 3. */
  fullscreen: z.int(),
  overFullscreen: z.boolean().optional(),
  allowedOverFullscreen: z.boolean().optional(),
  grouped: z.array(z.string()),
  class: z.string(),
  title: z.string(),
  pid: z.int(),
  xwayland: z.boolean(),
  /** From 0.54. */
  stableId: z.string().optional(),
});

const layer = z.object({
  address,
  x: z.number(),
  y: z.number(),
  w: z.number(),
  h: z.number(),
  alpha: z.number().optional(),
  namespace: z.string(),
  pid: z.int().optional(),
});

/** A switch is an `int` under one config syntax and a `bool` under the other. */
const option = z
  .object({ int: z.number().optional(), bool: z.boolean().optional() })
  .transform((each) => Number(each.int ?? each.bool ?? 0));

const animation = z.object({
  name: z.string(),
  overridden: z.boolean(),
  enabled: z.boolean(),
  speed: z.number(),
  bezier: z.string().default(""),
});
const mouse = z.object({ name: z.string() });
const keyboard = z.object({
  name: z.string(),
  rules: z.string(),
  model: z.string(),
  layout: z.string(),
  variant: z.string(),
  options: z.string(),
  active_layout_index: z.int().default(0),
  capsLock: z.boolean().default(false),
  numLock: z.boolean().default(false),
});
/** Null for one that is empty, which hyprlang writes as `[[EMPTY]]`. */
const textOption = z
  .object({ str: z.string().optional() })
  .transform(({ str }) => (str && str !== "[[EMPTY]]" ? str : null));

/** Everything that truepoint asks Hyprland, by the name under which it is answered. */
export const queries = {
  monitors: ["monitors", z.array(monitor)],
  clients: ["clients", z.array(client)],
  layers: ["layers", z.record(z.string(), z.object({ levels: z.record(z.string(), z.array(layer)) }))],
  active: ["activewindow", z.object({ address: address.optional() })],
  pointer: ["cursorpos", z.object({ x: z.number(), y: z.number() })],
  locked: ["locked", z.object({ locked: z.boolean() })],
  version: ["version", z.object({ version: z.string().optional(), tag: z.string() })],
  devices: ["devices", z.object({ mice: z.array(mouse), keyboards: z.array(keyboard) })],
  animations: ["animations", z.tuple([z.array(animation)], z.unknown())],
  animated: ["getoption animations:enabled", option],
  border: ["getoption general:border_size", option],
  fallthrough: ["getoption input:special_fallthrough", option],
  followMouse: ["getoption input:follow_mouse", option],
  leftHanded: ["getoption input:left_handed", option],
  naturalScroll: ["getoption input:natural_scroll", option],
  warpsBack: ["getoption cursor:warp_back_after_non_mouse_input", option],
  keymapFile: ["getoption input:kb_file", textOption],
} as const;

export type Answers = { [Name in keyof typeof queries]: z.infer<(typeof queries)[Name][1]> };
export type Workspace = z.infer<typeof workspace>;
export type HyprlandMonitor = z.infer<typeof monitor>;
export type Client = z.infer<typeof client>;
export type Layer = z.infer<typeof layer>;

/** Hyprland's reply to a request that depends on other answers; undefined until `SceneReader` has sent it. */
export type ReplyTo = (request: string) => string | undefined;
