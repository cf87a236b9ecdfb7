import type { ElementInfo } from "../../../src/contract/results/common.js";
import { boxedRoles } from "../atlas.js";
import { describe } from "../records.js";
import type { Measured } from "../subjects/subject.js";

/** A control with no box at all counts too, or leaving boxes out would raise the share. */
export function isVisibleControl({ role, visibility }: ElementInfo): boolean {
  return boxedRoles.has(role) && visibility !== "offscreen" && visibility !== "covered";
}

export function unchecked(element: ElementInfo): Measured {
  const { placement, bounds } = element;
  return { control: describe(element), placement, bounds, drawn: null, checked: false, error: 0 };
}
