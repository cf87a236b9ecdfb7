import { bottom, fromEdges, right } from "./rect.js";
import type { Rect } from "./spaces.js";

/** How far a box may truly lie from where it is thought to be, in each direction. */
export interface Slack {
  readonly left: number;
  readonly up: number;
  readonly right: number;
  readonly down: number;
}

export const evenSlack = (units: number): Slack => ({ left: units, up: units, right: units, down: units });

export function addSlack(a: Slack, b: Slack): Slack {
  return { left: a.left + b.left, up: a.up + b.up, right: a.right + b.right, down: a.down + b.down };
}

export const worst = (slack: Slack): number => Math.max(slack.left, slack.up, slack.right, slack.down);

/** Every place that the box may cover. */
export function reach(box: Rect<"layout">, slack: Slack): Rect<"layout"> {
  return fromEdges(box.x - slack.left, box.y - slack.up, right(box) + slack.right, bottom(box) + slack.down);
}

/** What the box covers wherever it truly is. Its size is negative when there is no such place. */
export function core(box: Rect<"layout">, slack: Slack): Rect<"layout"> {
  return fromEdges(box.x + slack.right, box.y + slack.down, right(box) - slack.left, bottom(box) - slack.up);
}
