import { z } from "zod";
import type { Button } from "../../contract/input.js";
import type { ImagePoint } from "../../contract/results/common.js";
import { keysIn } from "./keys.js";
import {
  direction,
  holding,
  parsed,
  pointOf,
  pressing,
  seconds,
  type Step,
  towards,
  typing,
  unknownAction,
} from "./steps.js";

const point = z.tuple([z.number(), z.number()]).transform(([x, y]) => pointOf({ x, y }));
const text = z.string();
/** The toolset names the keys to hold in `text`, and the older versions in `key`. */
const aimed = z.object({ coordinate: point.nullish(), text: text.nullish(), key: text.nullish() });

const clicks = new Map<unknown, { button?: Button; count?: number }>([
  ["left_click", {}],
  ["right_click", { button: "right" }],
  ["middle_click", { button: "middle" }],
  ["double_click", { count: 2 }],
  ["triple_click", { count: 3 }],
]);

const heldIn = ({ text, key }: z.output<typeof aimed>): string[] =>
  [text, key].flatMap((keys) => (keys ? keysIn(keys) : []));
const targetOf = ({ coordinate }: z.output<typeof aimed>): { target?: string } =>
  coordinate ? { target: coordinate } : {};

/** The steps of an action of any version, other than the three that only look. */
export async function anthropicSteps(
  action: string,
  input: unknown,
  position: () => Promise<ImagePoint>,
): Promise<Step[]> {
  const fields = <Schema extends z.ZodType>(schema: Schema): z.output<Schema> => parsed(action, schema, input);
  if (clicks.has(action)) {
    const given = fields(aimed);
    return holding(heldIn(given), { operation: "click", arguments: { ...targetOf(given), ...clicks.get(action) } });
  }
  switch (action) {
    case "mouse_move": {
      const given = fields(aimed.extend({ coordinate: point }));
      return holding(heldIn(given), { operation: "move", arguments: { target: given.coordinate } });
    }
    case "left_mouse_down":
      return [{ operation: "down", arguments: targetOf(fields(aimed)) }];
    case "left_mouse_up":
      return [{ operation: "up", arguments: targetOf(fields(aimed)) }];
    case "left_click_drag": {
      const given = fields(aimed.extend({ start_coordinate: point.nullish(), coordinate: point }));
      const from = given.start_coordinate ?? pointOf(await position());
      return holding(heldIn(given), { operation: "drag", arguments: { from, to: given.coordinate } });
    }
    case "scroll": {
      const given = fields(aimed.extend({ scroll_direction: direction, scroll_amount: z.number().min(0) }));
      const notches = towards(given.scroll_direction, Math.ceil(given.scroll_amount));
      if (given.scroll_amount === 0) return [];
      return holding(heldIn(given), { operation: "scroll", arguments: { ...targetOf(given), ...notches } });
    }
    case "key": {
      const given = fields(z.object({ text, repeat: z.number().nullish() }));
      return [pressing([given.text], { repeat: given.repeat ?? undefined })];
    }
    case "hold_key": {
      const given = fields(z.object({ text, duration: seconds }));
      return [pressing([given.text], { holdMs: Math.round(given.duration * 1000) })];
    }
    case "type":
      return typing(fields(z.object({ text })).text);
    case "wait":
      return [{ waitMs: fields(z.object({ duration: seconds })).duration * 1000 }];
    default:
      throw unknownAction(action);
  }
}

export function zoomRegion(input: unknown): string {
  const corners = z.tuple([z.number(), z.number(), z.number(), z.number()]);
  return parsed("zoom", z.object({ region: corners }), input)
    .region.map(Math.floor)
    .join(",");
}
