import { type Reason, reasonsThatHold } from "../../contract/reasons.js";
import { type Role, rowRoles } from "../../contract/roles.js";
import { toolkitAt } from "../binding/choose-toolkit.js";
import type { Element, Toolkit } from "../tree/element.js";

export interface Action {
  readonly name: string;
  readonly index: number;
  readonly unless: Reason | null;
}

const positional = new Set<Role>(["canvas", "scrollbar", "slider", "spinbutton", "terminal", "textbox"]);
const opening = new Set(["ShowMenu", "open"]);
/** On Wayland only an app that has just had real input may take the clipboard. */
const copies = /\b(copy|cut|cop(ia|iar|ier)|kopi\w+|ausschneiden)\b|копир|复制|複製|コピー|복사/i;
/** With one of these doubts, the action stands for no click at all. */
const disqualifying = new Set<Reason>(["no_actuator", "position_matters"]);

/** The first of a control's actions that its toolkit allows for its role. There is no default action. */
export function allowedAction(toolkit: Toolkit, role: Role, offered: readonly string[]): Action | null {
  for (const allowed of toolkit.actions) {
    const name = allowed.role === role && offered.find((action) => allowed.names.includes(action));
    if (name) return { name, index: offered.indexOf(name), unless: allowed.unless ?? null };
  }
  return null;
}

/** A control's allowed action, and what speaks against using it, wherever the control is clicked. */
export async function actuate(control: Element): Promise<{ action: Action | null; doubts: Reason[] }> {
  const { node, parent, space } = control;
  const [role, states, around] = await Promise.all([control.role(), node.states(), parent?.role()]);
  const without = (doubt: Reason): { action: null; doubts: Reason[] } => ({ action: null, doubts: [doubt] });
  if (!(await control.enabled())) return without("disabled");
  // A spin button's arrows look like buttons, but answer to the press and not to a click.
  if (positional.has(role) || (around && positional.has(around) && !space.document)) return without("position_matters");
  if (rowRoles.has(role)) return without("row_or_cell");

  const [offered, name, toolkit] = await Promise.all([
    node.actions(),
    control.name(),
    toolkitAt(node, control.toolkit, control.frame.app),
  ]);
  const action = allowedAction(toolkit, role, offered);
  if (!action) return without("no_actuator");
  const own = await toolkit.actionDoubts(control, action.name);
  const blocking = own.find((doubt) => disqualifying.has(doubt));
  if (blocking) return without(blocking);

  const opensPopup = states.has("hasPopup") || around === "combobox" || offered.some((each) => opening.has(each));
  // A button without a name may do either.
  const needsInput = opensPopup || (space.surface.protocol === "wayland" && (name === "" || copies.test(name)));
  const doubts = [
    ...(action.unless ? [action.unless] : []),
    ...reasonsThatHold({ needs_input_event: needsInput }),
    ...own,
  ];
  return { action, doubts: [...new Set(doubts)] };
}
