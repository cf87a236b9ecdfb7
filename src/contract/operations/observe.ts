import { z } from "zod";
import { scopeOptions, target, viewOptions } from "../options.js";
import { parseRegion } from "../region.js";
import { type Operation, picturePath } from "./operation.js";

const plain = { acts: false, positionals: [], example: "", schema: z.strictObject(viewOptions) } as const;
const path = picturePath.describe("the file to write: .png, .jpg or .webp");

export const observeOperations = {
  monitors: { ...plain, summary: "List the monitors" },
  windows: { ...plain, summary: "List the windows, topmost first" },
  apps: { ...plain, summary: "List the apps that have windows" },
  pointer: { ...plain, summary: "Say where the pointer is" },
  status: { ...plain, summary: "Say which desktop, accessibility bus and input channel are in use" },
  screenshot: {
    summary: "Save a picture of the desktop",
    acts: false,
    positionals: ["path"],
    schema: z.strictObject({
      path,
      annotate: z.boolean().default(false).describe("mark each control with its ref's number, and list them"),
      ...viewOptions,
    }),
    example: "screen.png --fit 1280x800",
  },
  zoom: {
    summary: "Save a part of the screen at its native resolution; its pixels are not targets",
    acts: false,
    positionals: ["region", "path"],
    schema: z.strictObject({
      region: z
        .union([z.string().max(100), z.array(z.number()).transform(String)])
        .describe("x0,y0,x1,y1 in pixels of the screenshot"),
      path,
      ...viewOptions,
    }),
    example: "300,200,700,450 detail.png",
    check: ({ region }: { region: string }) => void parseRegion(region),
  },
  at: {
    summary: "Say what a click would do, and touch nothing",
    acts: false,
    positionals: ["target"],
    schema: z.strictObject({ target, ...scopeOptions, ...viewOptions }),
    example: "412,305",
  },
} as const satisfies Record<string, Operation>;
