import { isTimeout } from "../../accessibility/peer.js";
import { openWebPopovers } from "../../accessibility/popups.js";
import { quirks } from "../../accessibility/quirks.js";
import { publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { withDeadline } from "../../base/deadline.js";
import type { Surface } from "../../desktops/desktop.js";
import { area, intersect } from "../../geometry/rect.js";
import { hasExpanded } from "../../toolkits/chromium/page-inventory.js";
import { bindForPopups, type Frame, type TopLevel, type Unbound } from "../binding/bind.js";
import { popupsIn } from "../binding/popups.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element } from "../tree/element.js";

/** Terminals that have neither a tree nor any menu. One of them has the focus whenever a person types a command. */
const withoutPopups = /^(foot|footclient|alacritty|kitty)$/i;

const maxSilenceMs = 2000;

async function isModal({ node, toolkit }: TopLevel): Promise<boolean> {
  const [role, states] = await Promise.all([node.role(), node.states()]);
  // Qt's dialogs lack the modal state, so each of them may be.
  return states.has("modal") || (toolkit === "qt" && ["dialog", "alert"].includes(publicRole(role)));
}

/** The dialog that may block a window. An action would fire behind it, and the controls' states do not show it. */
export async function modalOver(frame: Frame): Promise<Surface | null> {
  const { cache, window, family } = frame;
  const ownLevel = (await isModal(frame)) ? cache.windows.indexOf(window) : Infinity;
  for (const [level, other] of cache.windows.entries()) {
    if (other === window) continue;
    if (other.parent === window.id && other.modal === true) return other;
    // On X11 every dialog says whether it is modal.
    if (other.protocol === "x11" && other.modal === false) continue;
    const paired = family.get(other);
    // Of two modal dialogs, the upper one blocks the lower.
    if (paired && paired !== "tie" && level < ownLevel && (await isModal(paired))) return other;
  }
  return null;
}

/** The topmost modal dialog that is drawn inside its window, as libadwaita's and a page's are. */
export async function modalAmong(nodes: readonly Element[]): Promise<Element | null> {
  const modal = await filterAsync(nodes, async (element) => {
    const role = await element.role();
    if (!element.parent || element.space.popup || (role !== "dialog" && role !== "alert")) return false;
    const states = await element.node.states();
    // libadwaita's lack the modal state. Its toasts are alerts too, but do not come with a shade over the window.
    const isAdwaitas = element.frame.toolkit === "gtk4" && (role === "dialog" || fillsItsView(element));
    return states.has("showing") && (states.has("modal") || isAdwaitas);
  });
  return modal.at(-1) ?? null;
}

/** The topmost popup of Qt Quick. None says whether it is modal. A drawer, which spans its window, is often a mere sidebar. */
export async function quickPopupAmong(nodes: readonly Element[]): Promise<Element | null> {
  const [root] = nodes;
  if (root?.frame.toolkit !== "qt") return null;
  const popups = await filterAsync(nodes, async (element) => {
    const { box, parent } = element;
    if (!parent || !box || !root.box || (await element.role()) !== "dialog") return false;
    return box.height < root.box.height - 2 && box.width < root.box.width - 2;
  });
  return popups.at(-1) ?? null;
}

/** Whether it covers nearly all of its page or window, as the shade behind a dialog does. */
export function fillsItsView({ box, lineage, space }: Element): boolean {
  const view = lineage.findLast((each) => each.space.document === space.document)?.box;
  return Boolean(box && view && area(intersect(box, view) ?? { width: 0, height: 0 }) >= 0.8 * area(view));
}

/** Whether a modal dialog keeps input from a node. One in a page leaves the browser's own interface free. */
export function blocks(modal: Element | null, element: Element): boolean {
  if (!modal || element.space.popup) return false;
  return modal.space.document?.id === element.space.document?.id && !element.within(modal.node);
}

/** Whether a popup is open, or may be, that would take a click on `leaf` or be closed by it. */
export async function popupInTheWay(frame: Frame, leaf: Element | null): Promise<"open" | "possible" | "none"> {
  const { cache, window, app, toolkit } = frame;
  const listed = cache.scene.surfaces.filter(({ kind, visible }) => kind === "popup" && visible);
  const known = await popupsIn(frame);
  // The only popup there is cannot be in its own way, once it is known where it is.
  if (leaf?.space.popup) {
    if (leaf.space.margin > 0 || known.length > 1 || listed.length > 1) return "open";
    return leaf.space.mayBeLookAlike ? "possible" : "none";
  }
  if (listed.length > 0 || known.length > 0) return "open";
  const popovers = quirks[toolkit].browser ? await openWebPopovers(app) : [];
  if (popovers.some((popover) => !leaf?.within(popover))) return "open";

  const focused = unlistedPopupsOwner(cache, window);
  const other = focused && (await bindOtherWindow(cache, focused));
  if (!other) return "none";
  if (typeof other === "string") return withoutPopups.test(focused.app) ? "none" : "possible";
  return (await popupsIn(other)).length > 0 ? "open" : "none";
}

/**
 * Qt's popups, its focus and a page's popovers are known only by their events, and an app may have sent those before
 * anyone listened. A raw click ends all that.
 */
export async function mayHaveEarlierPopup({ frame, space }: Element): Promise<boolean> {
  const { peer } = frame.app;
  if (!peer.unobserved || !(frame.toolkit === "qt" || (frame.toolkit === "chromium" && space.document))) return false;
  return (peer.unobserved = !space.document || (await hasExpanded(space.document)));
}

/**
 * The frame of a window that a click is not for, once its popups have been read. Its app may be frozen, and may be silent
 * for only a moment.
 */
export function bindOtherWindow(cache: SceneCache, window: Surface): Promise<Frame | Unbound | "unresponsive"> {
  const momentMs = Math.min(cache.services.accessibility.timeoutMs / 16, maxSilenceMs);
  const silent = new Error("silent");
  return cache.once(`bystander ${window.id}`, async () => {
    try {
      const frame = await withDeadline(bindForPopups(cache, window), momentMs, () => silent);
      if (typeof frame === "string") return frame;
      return (await frame.app.peer.whileAnswering(popupsIn(frame), momentMs)) === "silent" ? "unresponsive" : frame;
    } catch (error) {
      if (error === silent || isTimeout(error)) return "unresponsive";
      throw error;
    }
  });
}

/** The window besides `below` that may have a popup which the desktop does not list. A popup holds the focus for it. */
export function unlistedPopupsOwner(cache: SceneCache, below: Surface | null): Surface | null {
  const focused = cache.windows.find((window) => window.focused);
  return focused && focused !== below && cache.services.desktop.blindTo.includes("popup") ? focused : null;
}
