import { z } from "zod";
import { TruepointError } from "../../contract/errors.js";
import type { Button } from "../../contract/input.js";
import type { Window } from "../../contract/results/common.js";
import { centre, intersect } from "../../geometry/rect.js";
import type { Size } from "../../geometry/spaces.js";
import { isBrowser } from "../../toolkits/browsers.js";
import {
  direction,
  notchesOf,
  parsed,
  pointOf,
  pressing,
  seconds,
  type Step,
  towards,
  typing,
  unknownAction,
} from "./steps.js";

/** What a call's meaning depends on. */
export interface Screen {
  size(): Promise<Size>;
  focused(): Promise<Window | null>;
}

/** Thousandths of the picture's width or height. */
const share = z.number().min(0).lt(1000);
const place = z.object({ x: share, y: share });
const distance = z.number().min(0).nullish();
const flag = z.boolean().nullish();

const clicks = new Map<string, { button?: Button; count?: number }>([
  ["click", {}],
  ["click_at", {}],
  ["right_click", { button: "right" }],
  ["middle_click", { button: "middle" }],
  ["double_click", { count: 2 }],
  ["triple_click", { count: 3 }],
]);
const pointerActs = new Map<string, "move" | "down" | "up">([
  ["move", "move"],
  ["hover_at", "move"],
  ["mouse_down", "down"],
  ["mouse_up", "up"],
]);
const browserChords = new Map([
  ["go_back", "alt+Left"],
  ["go_forward", "alt+Right"],
  ["search", "ctrl+k"],
]);

/** Both sets: the current one, and that of the first computer-use models. */
export const geminiFunctions = new Set([
  ...clicks.keys(),
  ...pointerActs.keys(),
  ...browserChords.keys(),
  ...["type", "type_text_at", "drag_and_drop", "scroll", "scroll_at", "scroll_document", "press_key", "key_down"],
  ...["key_up", "hotkey", "key_combination", "wait", "wait_5_seconds", "take_screenshot", "navigate"],
  "open_web_browser",
]);

export async function geminiSteps(name: string, args: Record<string, unknown>, screen: Screen): Promise<Step[]> {
  const fields = <Shape extends z.ZodRawShape>(shape: Shape): z.output<z.ZodObject<Shape>> =>
    parsed(name, z.object(shape), args);
  const size = await screen.size();
  const pixel = (x: unknown = args.x, y: unknown = args.y): string => {
    const given = parsed(name, place, { x, y });
    return pointOf({ x: (given.x * size.width) / 1000, y: (given.y * size.height) / 1000 });
  };
  const entering = (): Step[] => {
    const { text, press_enter } = fields({ text: z.string(), press_enter: flag });
    return [...typing(text), ...(press_enter ? [pressing(["Return"])] : [])];
  };
  const scrolling = (target: string): Step[] => {
    const given = fields({ direction, magnitude: distance, magnitude_in_pixels: distance });
    const side = given.direction === "up" || given.direction === "down" ? size.height : size.width;
    const magnitude = given.magnitude ?? (name === "scroll" ? null : 800);
    const notches = notchesOf(given.magnitude_in_pixels ?? (magnitude === null ? 300 : (magnitude * side) / 1000));
    return notches === 0 ? [] : [{ operation: "scroll", arguments: { target, ...towards(given.direction, notches) } }];
  };

  if (clicks.has(name)) return [{ operation: "click", arguments: { target: pixel(), ...clicks.get(name) } }];
  const operation = pointerActs.get(name);
  if (operation) return [{ operation, arguments: { target: pixel() } }];
  const chord = browserChords.get(name);
  if (chord) return inBrowser(name, screen, [pressing([chord])]);

  switch (name) {
    case "type":
      return entering();
    case "type_text_at": {
      const clears = fields({ clear_before_typing: flag }).clear_before_typing ?? true;
      const clearing = clears ? [pressing(["ctrl+a"]), pressing(["BackSpace"])] : [];
      return [{ operation: "click", arguments: { target: pixel() } }, ...clearing, ...entering()];
    }
    case "drag_and_drop": {
      const { start_x, start_y, end_x, end_y, destination_x, destination_y } = args;
      const to = pixel(end_x ?? destination_x ?? null, end_y ?? destination_y ?? null);
      return [{ operation: "drag", arguments: { from: pixel(start_x, start_y), to } }];
    }
    case "scroll":
    case "scroll_at":
      return scrolling(pixel());
    case "scroll_document": {
      const whole = { x: 0, y: 0, ...size };
      const window = await screen.focused();
      return scrolling(pointOf(centre<"image">((window?.bounds && intersect<"image">(whole, window.bounds)) ?? whole)));
    }
    case "press_key":
      return [pressing([fields({ key: z.string() }).key])];
    case "key_down":
      return [pressing([fields({ key: z.string() }).key], { down: true })];
    case "key_up":
      return [pressing([fields({ key: z.string() }).key], { up: true })];
    case "hotkey":
    case "key_combination":
      return [pressing([fields({ keys: z.union([z.string(), z.array(z.string())]) }).keys].flat())];
    case "wait":
      return [{ waitMs: (fields({ seconds: seconds.nullish() }).seconds ?? 1) * 1000 }];
    case "wait_5_seconds":
      return [{ waitMs: 5000 }];
    case "take_screenshot":
      return [];
    case "open_web_browser":
      return inBrowser(name, screen, []);
    case "navigate": {
      const { url } = fields({ url: z.string().regex(/^\P{Cc}+$/u, "expected an address on one line") });
      // Delete drops what the browser has added from its history.
      return inBrowser(name, screen, [
        pressing(["ctrl+l"]),
        ...typing(url),
        pressing(["Delete"]),
        pressing(["Return"]),
      ]);
    }
    default:
      throw unknownAction(name);
  }
}

/** In another app a browser's keys mean something else: a terminal would run the address. */
async function inBrowser(name: string, screen: Screen, steps: Step[]): Promise<Step[]> {
  if (isBrowser((await screen.focused())?.app ?? "")) return steps;
  throw new TruepointError("action_not_supported", `${name} needs a web browser, and none has the focus.`, {
    fix: "This is a whole desktop: click a browser's window, or open one as a person would.",
  });
}
