import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import { rowRoles } from "../../contract/roles.js";
import { surfaceIn } from "../../desktops/scene.js";
import { popupsOf } from "../../targeting/binding/popups.js";
import { readSurfaces } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { isCheckState, nameOf, statesOf } from "../../targeting/tree/naming.js";
import { bringIntoView } from "../scrolling/scroll-into-view.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";
import { focus } from "./focus.js";
import { fieldIn } from "./text.js";

/** A click, after raising its window and scrolling to it. In the background it is the action or nothing. */
export async function press(handle: ElementHandle): Promise<ActResult> {
  if (handle.background) return handle.click({ route: "action" });
  await bringWithinReach(handle);
  return handle.click();
}

export async function bringWithinReach(handle: ElementHandle): Promise<void> {
  await handle.requireUnblocked();
  if (!handle.element.space.popup && !handle.background) await handle.activate();
  // Its action may still work, and if not, the click says what is in the way.
  await bringIntoView(handle).catch((error: unknown) => {
    const harmless = ["off_screen", "no_bounds", "input_unavailable", "unsupported"];
    if (!(error instanceof TruepointError) || !harmless.includes(error.kind)) throw error;
  });
}

const checkState = async (element: Element): Promise<string | undefined> =>
  (await statesOf(element)).find(isCheckState);

/** Without `wanted` it toggles. */
export async function check(handle: ElementHandle, wanted?: "checked" | "unchecked"): Promise<ActResult> {
  const { element } = handle;
  const role = await element.role();
  let state = await checkState(element);
  if (!state) throw await unsupportedVerb(element, "cannot be checked", "Use press.");
  if (state === wanted) return handle.already(`it was already ${wanted}`);
  if (state === "checked" && role.endsWith("radio"))
    throw await unsupportedVerb(element, "cannot be unchecked", "Check another of its group.");

  // From mixed, a click may lead to the other state first.
  for (let retry = state === "mixed"; ; retry = false) {
    const before: string | undefined = state;
    // A cell's action also activates its row, and some apps' cells ignore it.
    const last = (rowRoles.has(role) && handle.background && (await handle.action("toggle"))) || (await press(handle));
    // A menu closes, and its items go with it.
    if (element.space.popup && role.startsWith("menuitem")) return last;
    await handle.waitFor(async (fresh) => (state = await checkState(fresh)) !== before);
    const reached = state !== before && state === (wanted ?? state);
    if (!state) return last;
    if (reached || !retry || state === before) {
      return handle.conclude(last, reached && { kind: "state", detail: `it is now ${state}` }, "the app has refused");
    }
  }
}

export async function opensPopup(element: Element): Promise<boolean> {
  const [role, states, actions] = await Promise.all([element.role(), element.node.states(), element.node.actions()]);
  const isTitle = role === "menuitem" && (await element.parent?.role()) === "menubar";
  return (
    role === "combobox" ||
    isTitle ||
    (await element.toolkit.opensMenu(element)) ||
    states.has("hasPopup") ||
    ((role === "button" || role === "menuitem") && actions.includes("ShowMenu"))
  );
}

/** Few toolkits say of an opener that its popup is open. */
async function isExpanded(element: Element): Promise<boolean> {
  if ((await element.node.states()).has("expanded")) return true;
  // An item in a menu has one popup around it, and its own would be another.
  return (await opensPopup(element)) && (await popupsOf(element.frame)).length > (element.space.popup ? 1 : 0);
}

/** A click in the middle of a drop-down that takes text only places the caret, and one on a split button runs its command. */
export async function openPopup(handle: ElementHandle): Promise<ActResult> {
  const { element } = handle;
  const [role, actions] = await Promise.all([element.role(), element.node.actions()]);
  const field = role === "combobox" && !handle.background ? await fieldIn(element) : null;
  if (field) {
    await focus(field === element ? handle : await handle.onto(field));
    handle.forget();
    const byKeys: ActResult = { ...(await handle.key("alt+Down")), reason: "as_a_person" };
    // An app may have that chord for a shortcut of its own.
    const isShut = actions.includes("ShowMenu") && !(await isExpanded(await handle.reread()));
    return (isShut ? await handle.action("ShowMenu") : null) ?? byKeys;
  }
  const isSplit = role === "button" && actions.includes("ShowMenu") && actions.includes("Press");
  return (isSplit ? await handle.action("ShowMenu") : null) ?? press(handle);
}

/** A row of a tree may leave its state to an expander inside it. */
async function expanderOf(element: Element, levels = 3): Promise<Element | null> {
  if ((await statesOf(element)).some((state) => state === "expanded" || state === "collapsed")) return element;
  const [first] = levels > 0 ? await element.children() : [];
  return first && !(await opensPopup(first)) ? expanderOf(first, levels - 1) : null;
}

export async function expand(handle: ElementHandle, wanted: boolean): Promise<ActResult> {
  const { element } = handle;
  const inner = rowRoles.has(await element.role()) ? await expanderOf(element) : null;
  if (inner && inner !== element) return expand(await handle.onto(inner), wanted);
  const word = wanted ? "expanded" : "collapsed";
  const [states, popup, role] = await Promise.all([statesOf(element), opensPopup(element), element.role()]);
  if (!popup && !states.includes("expanded") && !states.includes("collapsed"))
    throw await unsupportedVerb(element, "does not expand", "Use press.");
  if ((await isExpanded(element)) === wanted) return handle.already(`it was already ${word}`);

  let last: ActResult;
  if (popup) last = wanted ? await openPopup(handle) : { ...(await handle.key("Escape")), reason: "as_a_person" };
  else {
    const verb = wanted ? "expand" : "collapse";
    // The middle of an open expander is its content.
    const own = role === "button" && !element.space.document ? ["activate"] : [];
    const asked = await handle.action(verb, `listitem.${verb}`, "expand or contract", ...own);
    last = asked ?? (rowRoles.has(role) ? await byKey(handle, wanted) : await press(handle));
  }
  let subject = handle;
  const reached = await handle.waitFor(async (fresh) => {
    if (popup) return (await isExpanded(await handle.reread())) === wanted;
    const isGone = (await fresh.node.states()).has("defunct");
    const now = isGone ? await rowInPlaceOf(handle) : fresh;
    if (now && isGone) subject = await handle.onto(now);
    return now !== null && (await now.node.states()).has("expanded") === wanted;
  });
  return subject.conclude(last, reached && { kind: "state", detail: `it is now ${word}` }, "click its arrow");
}

/** A tree may make all its rows anew when one of them opens. */
async function rowInPlaceOf(handle: ElementHandle): Promise<Element | null> {
  const { frame, parent, extents } = handle.element;
  const name = await nameOf(handle.element);
  handle.forget();
  const { cache } = await handle.look();
  const window = surfaceIn(cache.scene, frame.window);
  const derive = (nodes: Element[]): Promise<Element[]> =>
    filterAsync(
      nodes,
      async (each) =>
        each.parent?.node.id === parent?.node.id && each.extents?.y === extents?.y && (await nameOf(each)) === name,
    );
  return (await readSurfaces(cache, window ? [window] : [], { modalPolicy: "all", derive })).result[0] ?? null;
}

/** A click on a row of a tree only selects it. */
async function byKey(handle: ElementHandle, wanted: boolean): Promise<ActResult> {
  await focus(handle);
  const [open, shut] = handle.element.toolkit.treeKeys;
  return { ...(await handle.key(wanted ? open : shut)), reason: "as_a_person" };
}

/** Its own menu if it has one, and otherwise its context menu. */
export async function showMenu(handle: ElementHandle): Promise<ActResult> {
  const { element } = handle;
  if (await opensPopup(element))
    return (await isExpanded(element)) ? handle.already("its menu was open") : openPopup(handle);
  await bringWithinReach(handle);
  return { ...(await handle.click({ button: "right" })), reason: "as_a_person" };
}
