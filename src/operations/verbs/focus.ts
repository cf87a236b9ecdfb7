import { grabFocus } from "../../accessibility/commands.js";
import type { ActResult } from "../../contract/results/acts.js";
import { rowRoles } from "../../contract/roles.js";
import type { Element } from "../../targeting/tree/element.js";
import { focusIn, hasFocus } from "../../targeting/tree/focused.js";
import { bringIntoView } from "../scrolling/scroll-into-view.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";

/** Tab goes round a window in fewer steps than this, or is caught somewhere. */
const maxTabs = 200;

/** Tab is a character in a text view, where Ctrl takes it out. */
async function tabFrom(focused: Element | null): Promise<string> {
  const states = await focused?.node.states();
  const captive = states?.has("multiLine") && states.has("editable") && !focused?.space.document;
  return captive ? "ctrl+Tab" : "Tab";
}

export async function focus(handle: ElementHandle): Promise<ActResult> {
  await handle.requireUnblocked();
  if (!handle.background) await handle.activate();
  const element = await handle.current();
  if (await hasFocus(element)) return handle.already("it has the focus");
  const role = await element.role();

  // Some toolkits refuse.
  const byClick = !handle.background && (await element.toolkit.needsClickForFocus(element));
  let last = byClick ? null : await handle.ask("GrabFocus", grabFocus, true);
  if (last && handle.background) return last;
  if (!last || !(await handle.waitFor(hasFocus))) {
    const clickIsHarmless = byClick || role === "textbox" || role === "terminal" || rowRoles.has(role);
    if (clickIsHarmless) await bringIntoView(handle);
    last = { ...(await (clickIsHarmless ? handle.click() : tabTo(handle))), reason: "as_a_person" };
  }
  const focused = await handle.waitFor(hasFocus);
  return handle.conclude(last, focused && { kind: "focus", detail: "it has the focus" }, "click it");
}

/** A click would press it. */
async function tabTo(handle: ElementHandle): Promise<ActResult> {
  const { element } = handle;
  const refusal = await unsupportedVerb(element, "does not take the focus from the keyboard", "Click it instead.");
  const parts = [element.node, ...(await element.node.children())];
  if (!(await Promise.all(parts.map((node) => node.states()))).some((states) => states.has("focusable"))) throw refusal;

  const visits = new Map<string, number>();
  for (let tabs = 0, last: ActResult | null = null; tabs < maxTabs; tabs++) {
    const { cache } = await handle.look();
    const window = cache.windows.find(({ id }) => id === element.frame.window.id);
    const holder = window && (await focusIn(cache, window, true)).element;
    if (last && holder?.within(element.node)) return last;
    // One stop can be met twice in a row, as an icon in a field is, but a third time means that the round is over.
    const stop = holder?.node.id ?? "";
    visits.set(stop, (visits.get(stop) ?? 0) + 1);
    if ((visits.get(stop) ?? 0) > 2) break;
    last = await handle.key(await tabFrom(holder ?? null));
  }
  throw refusal;
}

/** No toolkit has this. A person moves on to the next control. */
export async function blur(handle: ElementHandle): Promise<ActResult> {
  await handle.requireUnblocked();
  await handle.activate();
  if (!(await hasFocus(await handle.current()))) return handle.already("it does not have the focus");
  const last = await handle.key(await tabFrom(handle.element));
  const left = await handle.waitFor(async (fresh) => !(await hasFocus(fresh)));
  const evidence = left && ({ kind: "focus", detail: "it no longer has the focus" } as const);
  return handle.conclude({ ...last, reason: "as_a_person" }, evidence, "focus another control");
}
