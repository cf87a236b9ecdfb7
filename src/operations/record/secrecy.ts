import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Gate } from "../../policy/gate.js";
import type { Element } from "../../targeting/tree/element.js";
import { isAnonymous, isPassword, roleOf } from "../../targeting/tree/naming.js";

/** `unknown`: accessibility does not show the field, which may therefore be for a password. */
export type Secrecy = "password" | "unknown" | "plain";

/** What kind of place a text goes to. */
export async function secrecyOf(gate: Gate, element: Element | null, window: Surface | null): Promise<Secrecy> {
  if (element && (await isPassword(element))) return "password";
  if (isTerminal(window) || (await element?.role()) === "terminal")
    return window && (await gate.showsWhatIsTyped(window)) ? "plain" : "unknown";
  if (!element) return "unknown";
  const role = await roleOf(element);
  const isContainer = role === "window" || isAnonymous(role);
  return isContainer && !(await element.node.states()).has("editable") ? "unknown" : "plain";
}
