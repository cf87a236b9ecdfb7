import { Field } from "../accessibility/field.js";
import { isPassword } from "./naming.js";
import type { Placed } from "./placed.js";

/** Null for a control that takes no text. */
export async function fieldOf(placed: Placed): Promise<Field | null> {
  const { node, space, frame } = placed;
  return Field.of(node, space.document ? "other" : frame.toolkit, await isPassword(placed));
}
