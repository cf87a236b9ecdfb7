import { isTimeout } from "../../accessibility/peer.js";
import { withDeadline } from "../../base/deadline.js";
import { Memo } from "../../base/memo.js";
import type { Surface } from "../../desktops/desktop.js";
import { bindForPopups, type Unbound } from "../binding/bind.js";
import { popupsIn } from "../binding/popups.js";
import { momentOf } from "../binding/silence.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element, Frame } from "../tree/element.js";

/** Terminals that have neither a tree nor any menu. One of them has the focus whenever a person types a command. */
const withoutPopups = /^(foot|footclient|alacritty|kitty)$/i;

const otherWindows = new Memo<string, Promise<Frame | Unbound | "unresponsive">>();

/** Whether a popup is open, or may be, that would take a click on `leaf` or be closed by it. */
export async function popupInTheWay(frame: Frame, leaf: Element | null): Promise<"open" | "possible" | "none"> {
  const { cache, window, app, appToolkit } = frame;
  const listed = cache.scene.surfaces.filter(({ kind, visible }) => kind === "popup" && visible);
  const known = await popupsIn(frame);
  // The only popup there is cannot be in its own way, once it is known where it is.
  if (leaf?.space.popup) {
    if (leaf.space.margin > 0 || known.length > 1 || listed.length > 1) return "open";
    return leaf.space.mayBeLookAlike ? "possible" : "none";
  }
  if (listed.length > 0 || known.length > 0) return "open";
  const popovers = await appToolkit.openPagePopups(app);
  if (popovers.some((popover) => !leaf?.within(popover))) return "open";

  const focused = unlistedPopupsOwner(cache, window);
  const other = focused && (await bindOtherWindow(cache, focused));
  if (!other) return "none";
  if (typeof other === "string") return withoutPopups.test(focused.app) ? "none" : "possible";
  return (await popupsIn(other)).length > 0 ? "open" : "none";
}

/**
 * The frame of a window that a click is not for, once its popups have been read. Its app may be frozen, and may be silent
 * for only a moment.
 */
export function bindOtherWindow(cache: SceneCache, window: Surface): Promise<Frame | Unbound | "unresponsive"> {
  const momentMs = momentOf(cache);
  const silent = new Error("silent");
  return otherWindows.get(cache, window.id, async () => {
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
  // No other window's menu lies over a window in its own picture.
  if (below?.lifted) return null;
  const focused = cache.windows.find((window) => window.focused);
  return focused && focused !== below && cache.services.desktop.blindTo.includes("popup") ? focused : null;
}
