import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results.js";
import { controlRoles, rowRoles } from "../../contract/roles.js";
import { statesOf } from "../../targeting/naming.js";
import type { Placed } from "../../targeting/placed.js";
import { popupsOf } from "../../targeting/popups.js";
import { type Hands, unfit } from "../hands.js";
import { focus } from "./focus.js";
import { bringIntoView } from "./scroll-into-view.js";

/** A click, after raising its window and scrolling to it. In the background it is the action or nothing. */
export async function press(hands: Hands): Promise<ActResult> {
  if (hands.background) return hands.click({ route: "action" });
  await bringWithinReach(hands);
  return hands.click();
}

export async function bringWithinReach(hands: Hands): Promise<void> {
  await hands.requireUnblocked();
  if (!hands.placed.space.popup && !hands.background) await hands.activate();
  // Its action may still work, and if not, the click says what is in the way.
  await bringIntoView(hands).catch((error: unknown) => {
    const harmless = ["off_screen", "no_bounds", "input_unavailable", "unsupported"];
    if (!(error instanceof TruepointError) || !harmless.includes(error.kind)) throw error;
  });
}

const checkState = async (placed: Placed): Promise<string | undefined> =>
  (await statesOf(placed)).find((state) => ["checked", "unchecked", "mixed"].includes(state));

/** Without `wanted` it toggles. */
export async function check(hands: Hands, wanted?: "checked" | "unchecked"): Promise<ActResult> {
  const { placed } = hands;
  const [role, actions] = await Promise.all([placed.role(), placed.node.actions()]);
  // A GTK 3 cell says nothing of being a check box until it is checked.
  const isCell = role === "cell" && actions.includes("toggle");
  const stateOf = async (each: Placed): Promise<string | undefined> =>
    (await checkState(each)) ?? (isCell ? "unchecked" : undefined);
  let state = await stateOf(placed);
  if (!state) throw await unfit(placed, "cannot be checked", "Use press.");
  if (state === wanted) return hands.already(`it was already ${wanted}`);
  if (state === "checked" && role.endsWith("radio"))
    throw await unfit(placed, "cannot be unchecked", "Check another of its group.");

  // From mixed, a click may lead to the other state first.
  for (let again = state === "mixed"; ; again = false) {
    const before: string | undefined = state;
    const last = (isCell && (await hands.action("toggle"))) || (await press(hands));
    // A menu closes, and its items go with it.
    if (placed.space.popup && role.startsWith("menuitem")) return last;
    await hands.comesTo(async (fresh) => (state = await stateOf(fresh)) !== before);
    const reached = state !== before && state === (wanted ?? state);
    if (!state) return last;
    if (reached || !again || state === before) {
      return hands.conclude(last, reached && { kind: "state", detail: `it is now ${state}` }, "the app has refused");
    }
  }
}

async function opensPopup(placed: Placed): Promise<boolean> {
  const [role, states, actions] = await Promise.all([placed.role(), placed.node.states(), placed.node.actions()]);
  const isTitle = role === "menuitem" && (await placed.parent?.role()) === "menubar";
  // In GTK 3, a button or an item has its menu's items for children.
  const [first] = placed.frame.toolkit === "gtk3" && controlRoles.has(role) ? await placed.children() : [];
  const holdsItems = (await first?.role())?.startsWith("menu") ?? false;
  return (
    role === "combobox" ||
    isTitle ||
    holdsItems ||
    states.has("hasPopup") ||
    (role === "button" && actions.includes("ShowMenu"))
  );
}

/** Few toolkits say of an opener that its popup is open. */
async function isExpanded(placed: Placed): Promise<boolean> {
  if ((await placed.node.states()).has("expanded")) return true;
  // An item in a menu has one popup around it, and its own would be another.
  return (await opensPopup(placed)) && (await popupsOf(placed.frame)).length > (placed.space.popup ? 1 : 0);
}

export async function expand(hands: Hands, wanted: boolean): Promise<ActResult> {
  const { placed } = hands;
  const word = wanted ? "expanded" : "collapsed";
  const [states, popup, role] = await Promise.all([statesOf(placed), opensPopup(placed), placed.role()]);
  if (!popup && !states.includes("expanded") && !states.includes("collapsed"))
    throw await unfit(placed, "does not expand", "Use press.");
  if ((await isExpanded(placed)) === wanted) return hands.already(`it was already ${word}`);

  let last: ActResult;
  if (popup) last = wanted ? await press(hands) : { ...(await hands.key("Escape")), reason: "as_a_person" };
  else {
    // The middle of an open GTK expander is its content.
    const own = role === "button" && !placed.space.document ? ["activate"] : [];
    const asked = await hands.action(wanted ? "expand" : "collapse", "expand or contract", ...own);
    last = asked ?? (rowRoles.has(role) ? await byKey(hands, wanted) : await press(hands));
  }
  const reached = await hands.comesTo(async (fresh) => {
    if (!popup) return (await fresh.node.states()).has("expanded") === wanted;
    hands.forget();
    return (await isExpanded(await hands.element())) === wanted;
  });
  return hands.conclude(last, reached && { kind: "state", detail: `it is now ${word}` }, "click its arrow");
}

/** A click on a row of a tree only selects it. */
async function byKey(hands: Hands, wanted: boolean): Promise<ActResult> {
  await focus(hands);
  const [open, shut] = hands.placed.frame.toolkit === "gtk4" ? ["KP_Add", "KP_Subtract"] : ["Right", "Left"];
  return { ...(await hands.key(wanted ? open : shut)), reason: "as_a_person" };
}

/** Its own menu if it has one, and otherwise its context menu. */
export async function showMenu(hands: Hands): Promise<ActResult> {
  const { placed } = hands;
  if (await opensPopup(placed)) return (await isExpanded(placed)) ? hands.already("its menu was open") : press(hands);
  await bringWithinReach(hands);
  return { ...(await hands.click({ button: "right" })), reason: "as_a_person" };
}
