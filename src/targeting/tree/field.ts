import { Field } from "../../accessibility/field.js";
import { isPassword } from "./naming.js";
import type { Element } from "./element.js";

/** Null for a control that takes no text. */
export async function fieldOf(element: Element): Promise<Field | null> {
  return Field.of(element.node, element.toolkit, await isPassword(element));
}
