import { z } from "zod";
import { holding, notchesOf, parsed, pointOf, pressing, type Step, typing, unknownAction } from "./steps.js";

const waitMs = 2000;

const keys = z.array(z.string()).nullish();
const place = z.object({ x: z.number(), y: z.number() });
const aimed = place.extend({ keys });
const pathPoint = z.union([place, z.tuple([z.number(), z.number()]).transform(([x, y]) => ({ x, y }))]);
const button = z.enum(["left", "right", "wheel", "middle", "back", "forward"]).nullish();

export function openaiSteps(action: unknown): Step[] {
  const { type } = parsed("action", z.object({ type: z.string() }), action);
  const fields = <Schema extends z.ZodType>(schema: Schema): z.output<Schema> => parsed(type, schema, action);
  switch (type) {
    case "click": {
      const given = fields(aimed.extend({ button }));
      const pressed = given.button === "wheel" ? "middle" : (given.button ?? "left");
      return holding(given.keys, { operation: "click", arguments: { target: pointOf(given), button: pressed } });
    }
    case "double_click": {
      const given = fields(aimed);
      return holding(given.keys, { operation: "click", arguments: { target: pointOf(given), count: 2 } });
    }
    case "move": {
      const given = fields(aimed);
      return holding(given.keys, { operation: "move", arguments: { target: pointOf(given) } });
    }
    case "drag": {
      const given = fields(z.object({ path: z.array(pathPoint).min(2), keys }));
      const [from = "", ...via] = given.path.map(pointOf);
      return holding(given.keys, { operation: "drag", arguments: { from, to: via.pop() ?? "", via } });
    }
    case "scroll": {
      const given = fields(aimed.extend({ scroll_x: z.number().nullish(), scroll_y: z.number().nullish() }));
      const [target, dx, dy] = [pointOf(given), notchesOf(given.scroll_x ?? 0), notchesOf(given.scroll_y ?? 0)];
      if (dx === 0 && dy === 0) return [];
      return holding(given.keys, { operation: "scroll", arguments: { target, dx, dy } });
    }
    case "keypress":
      return [pressing(fields(z.object({ keys: z.array(z.string()).min(1) })).keys)];
    case "type":
      return typing(fields(z.object({ text: z.string() })).text);
    case "wait":
      return [{ waitMs }];
    case "screenshot":
      return [];
    default:
      throw unknownAction(type);
  }
}
