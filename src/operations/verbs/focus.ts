import { grabFocus } from "../../accessibility/commands.js";
import type { ActResult } from "../../contract/results.js";
import { rowRoles } from "../../contract/roles.js";
import { focusIn, hasFocus } from "../../targeting/focused.js";
import type { Placed } from "../../targeting/placed.js";
import { type Hands, unfit } from "../hands.js";
import { bringIntoView } from "./scroll-into-view.js";

/** Tab goes round a window in fewer steps than this, or is caught somewhere. */
const mostTabs = 200;

/** Tab is a character in a text view, where Ctrl takes it out. */
async function tabFrom(focused: Placed | null): Promise<string> {
  const states = await focused?.node.states();
  const captive = states?.has("multiLine") && states.has("editable") && !focused?.space.document;
  return captive ? "ctrl+Tab" : "Tab";
}

export async function focus(hands: Hands): Promise<ActResult> {
  await hands.requireUnblocked();
  if (!hands.background) await hands.activate();
  const placed = await hands.element();
  if (await hasFocus(placed)) return hands.already("it has the focus");
  const role = await placed.role();

  // GTK 4 refuses.
  let last = await hands.ask("GrabFocus", grabFocus, true);
  if (last && hands.background) return last;
  if (!last || !(await hands.comesTo(hasFocus))) {
    const clickIsHarmless = role === "textbox" || role === "terminal" || rowRoles.has(role);
    if (clickIsHarmless) await bringIntoView(hands);
    last = { ...(await (clickIsHarmless ? hands.click() : tabTo(hands))), reason: "as_a_person" };
  }
  const focused = await hands.comesTo(hasFocus);
  return hands.conclude(last, focused && { kind: "focus", detail: "it has the focus" }, "click it");
}

/** A click would press it. */
async function tabTo(hands: Hands): Promise<ActResult> {
  const { placed } = hands;
  const refusal = await unfit(placed, "does not take the focus from the keyboard", "Click it instead.");
  const parts = [placed.node, ...(await placed.node.children())];
  if (!(await Promise.all(parts.map((node) => node.states()))).some((states) => states.has("focusable"))) throw refusal;

  const visits = new Map<string, number>();
  for (let tabs = 0, last: ActResult | null = null; tabs < mostTabs; tabs++) {
    const { sight } = await hands.look();
    const window = sight.windows.find(({ id }) => id === placed.frame.window.id);
    const { element } = window ? await focusIn(sight, window, true) : { element: null };
    if (last && element?.within(placed.node)) return last;
    // One stop can be met twice in a row, as an icon in a field is, but a third time means that the round is over.
    const stop = element?.node.id ?? "";
    visits.set(stop, (visits.get(stop) ?? 0) + 1);
    if ((visits.get(stop) ?? 0) > 2) break;
    last = await hands.key(await tabFrom(element));
  }
  throw refusal;
}

/** No toolkit has this. A person moves on to the next control. */
export async function blur(hands: Hands): Promise<ActResult> {
  await hands.requireUnblocked();
  await hands.activate();
  if (!(await hasFocus(await hands.element()))) return hands.already("it does not have the focus");
  const last = await hands.key(await tabFrom(hands.placed));
  const left = await hands.comesTo(async (fresh) => !(await hasFocus(fresh)));
  const evidence = left && ({ kind: "focus", detail: "it no longer has the focus" } as const);
  return hands.conclude({ ...last, reason: "as_a_person" }, evidence, "focus another control");
}
