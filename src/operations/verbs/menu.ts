import { TruepointError } from "../../contract/errors.js";
import { parseMenuPath } from "../../contract/menu-path.js";
import type { Request } from "../../contract/operations.js";
import type { Scope } from "../../contract/options.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Surface } from "../../desktops/desktop.js";
import { focusedWindow } from "../../desktops/scene.js";
import { inScope, isScoped, permitted } from "../../targeting/query/scope.js";
import { readSurfaces } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { until } from "../targets/waiting.js";
import { onlyOf } from "./choices.js";
import { chooseUnopened } from "./menu-unopened.js";
import { itemsCalled, mainMenuAmong, type Menus, menusAmong } from "./menu-items.js";
import { pathInMenuBar } from "./menu-search.js";
import { MenuTrail } from "./menu-trail.js";

/** Opens each level of a path, and chooses its last item. If it fails on the way, it closes what it has opened. */
export async function menu(first: Context, request: Request<"menu">): Promise<ActResult> {
  const [name, ...rest] = parseMenuPath(request.path);
  const [{ start, onward, menus }, context] = await until(first, (each) => startOf(each, request, name));
  if (context.cache.scene.placeless) return chooseUnopened(context, start, [...onward, ...rest]);
  const trail = await MenuTrail.from(context, start, menus);
  try {
    let item = start;
    for (const next of [...onward, ...rest]) {
      const noun = `item of ${JSON.stringify(await nameOf(item))}`;
      const level = await trail.open(item);
      item = await onlyOf(await itemsCalled(level, next), level, next, noun);
    }
    return await trail.choose(item);
  } catch (error) {
    await trail.close().catch(() => {});
    throw error;
  }
}

interface Start {
  readonly start: Element;
  /** The names that lead from there to the path's first, where the path has left out its beginning. */
  readonly onward: readonly string[];
  readonly menus: Menus;
}

/** An open menu comes before the menu bar, that before a button, and that before an item in a closed menu. */
async function startOf(context: Context, scope: Scope, name: string): Promise<Start> {
  const menus = await menusIn(context, scope);
  const { items, titles, buttons } = menus;
  const groups = await Promise.all([items, titles, buttons].map((group) => itemsCalled(group, name)));
  const found = groups.find((group) => group.length > 0) ?? [];
  const isOpen = items.some(({ space }) => space.popup);
  const [button] = found.length === 0 && !isOpen && titles.length === 0 && scope.window === undefined ? buttons : [];
  const behind = button && (await startInSibling(context, button.frame.window, name));
  if (behind) return behind;
  const main = found.length === 0 && !isOpen && titles.length === 0 && (await mainMenuAmong(buttons));
  if (main) return { start: main, onward: [name], menus };
  const [title, ...onward] = (found.length === 0 && !isOpen && (await pathInMenuBar(titles, name))) || [];
  if (title) return { start: await onlyOf(await itemsCalled(titles, title), titles, title, "menu"), onward, menus };
  // A page may have a File menu, as its browser has.
  const own = found.filter(({ space }) => !space.document);
  const [offered, noun] = isOpen ? [items, "item of the open menu"] : [[...titles, ...buttons, ...items], "menu"];
  return { start: await onlyOf(own.length > 0 ? own : found, offered, name, noun), onward: [], menus };
}

/** A dialog's own buttons are not its app's menu bar, which a path may still mean. */
async function startInSibling({ cache }: Context, dialog: Surface, name: string): Promise<Start | null> {
  const siblings = cache.windows.filter(({ id, pid, visible }) => visible && id !== dialog.id && pid === dialog.pid);
  const { result: menus } = await readSurfaces(cache, permitted(cache, siblings), {
    modalPolicy: "all",
    derive: menusAmong,
  });
  const [start] = await itemsCalled(menus.titles, name);
  return start ? { start, onward: [], menus } : null;
}

/** Those of the focused window, or of the topmost one in the scope that has any. */
async function menusIn({ cache }: Context, scope: Scope): Promise<Menus> {
  const focused = focusedWindow(cache.scene);
  const scoped = isScoped(scope) || !focused ? await inScope(cache, scope) : [focused];
  const windows = permitted(cache, scoped).toSorted((a, b) => Number(b.focused) - Number(a.focused));
  const unread: string[] = [];
  for (const window of windows) {
    const { result, treeless, gaps } = await readSurfaces(cache, [window], {
      modalPolicy: "unblocked",
      derive: menusAmong,
    });
    if (treeless && windows.length === 1) throw treeless;
    if (result.titles.length + result.buttons.length + result.items.length > 0) return result;
    unread.push(...gaps.map(({ message }) => message));
  }
  const [only] = windows.length === 1 ? windows : [];
  throw new TruepointError("no_match", `${only ? `Window ${only.id} (${only.app})` : "That scope"} shows no menu.`, {
    fix: "Name another app or window, or open a context menu first with a right click.",
    lastObserved: unread.join(" ") || undefined,
  });
}
