import type { Bounds, ElementInfo } from "../../src/contract/results/common.js";
import { approachTo, type Control, type Field, isNameable } from "./points.js";
import { boxLimit, describe, type Move } from "./records.js";
import { middle, overhang } from "./rectangles.js";
import type { Side } from "./side.js";

export interface Naming {
  control: Control;
  field: Field;
  elements: ElementInfo[];
  /** Where the control's name is drawn, if it was read. */
  words: Bounds | undefined;
}

/**
 * Makes a move by name, for which the person clicks the control's words, or else its middle. A control that a person
 * could not click either is clicked by pixel: there a name rightly waits, scrolls or is refused.
 */
export async function byName(raw: Side, move: Move, { control, field, elements, words }: Naming): Promise<Move> {
  const { name, bounds } = control;
  const byPixel: Move = { ...move, kind: "aimed" };
  // The middle of a box in doubt is not where a person would click.
  if (!isNameable(control) || (!words && control.placement !== "exact")) return byPixel;

  // On the name of a file that is selected already, a click asks to rename it.
  const isRenamable =
    control.role === "listitem" && control.states.includes("selected") && control.placement === "exact";
  const point = words && !isRenamable ? middle(words) : control.point;
  const there = await raw.at(point).catch(() => null);
  if (!there || there.reason === "modal_dialog") return byPixel;
  // A popup without controls leaves those behind it as the ones that came up last.
  const isInPopup = field.fresh.includes(control) && /^(menuitem|listitem)/.test(control.role);
  if (there.reason === "popup_open" && !isInPopup) return byPixel;
  const hit = there.element;
  const isPart = (part: ElementInfo): boolean =>
    part.bounds !== null && overhang(part.bounds, bounds) <= boxLimit && (!part.name || name.includes(part.name));
  if (hit && hit.ref !== control.ref && !isPart(hit)) return byPixel;

  const selector = describe(control);
  const namesakes = elements.filter((each) => describe(each).toLowerCase() === selector.toLowerCase());
  const kind = namesakes.length > 1 ? "ref" : move.kind;
  return {
    ...move,
    kind,
    point,
    approach: approachTo(point, field),
    named: { selector, bounds, isExact: control.placement === "exact" },
  };
}
