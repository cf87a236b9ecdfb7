import type { Scope } from "../../contract/options.js";
import type { Reason } from "../../contract/reasons.js";
import { type Role, rowRoles } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { shellKindOf } from "../../targeting/binding/shell.js";
import { surfacesIn } from "../../targeting/query/scope.js";
import type { Aim } from "../../targeting/routing/aim.js";
import { valueOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { isPassword } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";

/** These do the same wherever they are clicked. */
const wholeRoles = new Set<Role>([
  ...(["button", "checkbox", "link", "radio", "switch", "tab"] as const),
  ...(["menuitem", "menuitemcheckbox", "menuitemradio"] as const),
]);
/** With these it is not certain that the click reached the element. */
const unsure = new Set<Reason>([
  ...(["overlap", "unseen_overlap", "hit_test_disagrees", "near_edge"] as const),
  ...(["modal_dialog", "window_moving"] as const),
]);

/** The control that a click at a point hit, if a click on it by name is the same click. */
export async function sameClickOn({ element, doubts }: Aim): Promise<Element | null> {
  if (!element || doubts.some((doubt) => unsure.has(doubt))) return null;
  // Such a click may do no more than close the menu.
  if (doubts.includes("popup_open") && !element.space.popup) return null;
  const [role, states] = await Promise.all([element.role(), element.node.states()]);
  if (wholeRoles.has(role)) return element;
  // A tree's row has an arrow, and so has a drop-down that takes text.
  if (rowRoles.has(role)) return states.has("expandable") ? null : element;
  if (role === "combobox") return states.has("editable") ? null : element;
  // In a text, the point places the caret.
  return role === "textbox" && ((await isPassword(element)) || !(await valueOf(element)).value) ? element : null;
}

/** The scope that has a surface, without its id or its pid. */
export function scopeAround(surface: Surface): Scope {
  if (surface.kind === "panel") return { shell: shellKindOf(surface) ?? undefined };
  return surface.app ? { app: surface.app } : {};
}

/** A caller's scope, with the app in the place of a pid or a window's id. */
export async function lastingScope({ cache }: Context, { app, pid, window, shell }: Scope): Promise<Scope> {
  if ((pid ?? window) === undefined) return { app, shell };
  const [surface] = await surfacesIn(cache, { app, pid, window, shell });
  return surface ? scopeAround(surface) : { app, shell };
}

/** A window by its app alone if that is enough, since titles change. */
export async function lastingWindow({ cache }: Context, window: Surface): Promise<Scope & { target: string }> {
  const scope = scopeAround(window);
  const family = scope.app === undefined ? cache.windows : await surfacesIn(cache, scope);
  return { target: family.length === 1 ? "window" : `window ${JSON.stringify(window.title)}`, ...scope };
}
