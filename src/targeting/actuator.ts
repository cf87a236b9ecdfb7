import type { Reason } from "../contract/reasons.js";
import { type Role, rowRoles } from "../contract/roles.js";
import { type Action, allowedAction, type Dialect } from "./allow-list.js";
import type { Placed } from "./placed.js";

const positional = new Set<Role>(["canvas", "scrollbar", "slider", "spinbutton", "terminal", "textbox"]);

function dialectOf({ frame: { toolkit }, space }: Placed): Dialect {
  return space.document && (toolkit === "chromium" || toolkit === "firefox") ? `${toolkit}-web` : toolkit;
}

/** A control's allow-listed action, and what speaks against using it, wherever the control is clicked. */
export async function actuate(control: Placed): Promise<{ action: Action | null; doubts: Reason[] }> {
  const [role, states] = await Promise.all([control.role(), control.node.states()]);
  const without = (doubt: Reason): { action: null; doubts: Reason[] } => ({ action: null, doubts: [doubt] });
  if (!states.enabled) return without("disabled");
  if (positional.has(role)) return without("position_matters");
  if (rowRoles.has(role)) return without("row_or_cell");

  const action = allowedAction(dialectOf(control), role, await control.node.actions());
  if (!action) return without("no_actuator");
  const doubts: (Reason | null)[] = [action.unless, states.has("hasPopup") ? "needs_input_event" : null];
  return { action, doubts: doubts.filter((doubt) => doubt !== null) };
}
