import { limits } from "../contract/limits.js";
import type { Application, Toolkit } from "./application.js";
import { noteFocus } from "./focus-hints.js";
import { Node } from "./node.js";
import { rootPath } from "./peer.js";
import { popupHintsOf } from "./popup-hints.js";
import { publicRole } from "./roles.js";

/** An app's showing top levels: those that are windows to the compositor, and the rest. */
export interface TopLevels {
  readonly frames: readonly Node[];
  readonly others: readonly Node[];
}

type Test = (node: Node) => Promise<boolean>;

/** Beyond this many hints, one search of the tree costs less than a climb from each. */
const maxClimbs = 100;

async function filterAsync(nodes: readonly Node[], test: Test): Promise<Node[]> {
  const passed = await Promise.all(nodes.map(test));
  return nodes.filter((_, index) => passed[index]);
}

const isShowing: Test = async (node) => (await node.states()).has("showing");

/** Each open menu, popover and drop-down of an app, as its outermost nodes. A GTK 3 menu bar's menu has several. */
export async function openPopups(app: Application, toolkit: Toolkit, tops: TopLevels): Promise<Node[][]> {
  const nodes = await popupNodes(app, toolkit, tops);
  return toolkit === "gtk3" ? byWindow(nodes) : nodes.map((node) => [node]);
}

async function popupNodes(app: Application, toolkit: Toolkit, tops: TopLevels): Promise<Node[]> {
  switch (toolkit) {
    case "gtk4":
      return hinted(app, tops.frames, isGtk4Popup, true);
    case "gtk3":
      return [...(await gtk3Menus(tops.others)), ...(await hinted(app, tops.frames, isGtk3Popup, false))];
    case "qt":
      return hinted(app, [], (node) => isQtPopup(node, tops), false);
    case "chromium":
      return filterAsync(tops.others, async (node) => !(await isPhantom(node)));
    case "firefox":
      return filterAsync((await Promise.all(tops.frames.map((frame) => frame.children()))).flat(), isFirefoxPopup);
    case "other":
      return filterAsync(tops.others, async (node) => ["menu", "window"].includes(publicRole(await node.role())));
  }
}

/**
 * A page's popovers and open drop-downs, which a real click beside them closes and an action does not. They are placed
 * with their page.
 */
export function openWebPopovers(app: Application): Promise<Node[]> {
  return hinted(app, [], isWebPopup, false);
}

async function isWebPopup(node: Node): Promise<boolean> {
  const { ispopup, tag } = await node.attributes();
  return tag === "select" ? (await node.states()).has("expanded") : ispopup === "auto" || ispopup === "hint";
}

/** With `climb`, a hint may be a node inside the popup: GTK 4 can open one and announce only its focused item. */
async function hinted(app: Application, frames: readonly Node[], isPopup: Test, climb: boolean): Promise<Node[]> {
  const hints = popupHintsOf(app.peer);
  const isOpen: Test = async (node) => (await isPopup(node)) && isShowing(node);
  let popups: Node[] = [];
  await hints.follow(async (paths) => {
    const nodes = paths.map((path) => new Node(app.peer, path));
    const search = !hints.searched || (climb && paths.length > maxClimbs);
    const candidates = climb && !search ? await withAncestors(nodes) : nodes;
    const found = await Promise.all([filterAsync(candidates, isOpen), search ? searchBelow(frames, isOpen) : []]);
    popups = [...new Map(found.flat().map((node) => [node.id, node])).values()];
    return popups.map(({ path }) => path);
  });
  hints.searched = true;
  return popups;
}

async function withAncestors(nodes: Node[]): Promise<Node[]> {
  const all = new Map<string, Node>();
  async function climb(node: Node | null): Promise<void> {
    if (!node || node.path === rootPath || all.has(node.id)) return;
    all.set(node.id, node);
    await climb(await node.parent());
  }
  await Promise.all(nodes.map(climb));
  return [...all.values()];
}

/** It meets each node once, and lists no more of them than a search of as many windows would. */
function searchBelow(frames: readonly Node[], isOpen: Test): Promise<Node[]> {
  const met = new Set<string>();
  let room = limits.nodesPerWindow * frames.length;
  async function among(nodes: readonly Node[], depth: number): Promise<Node[]> {
    const found = nodes.map(async (node) => {
      if (met.has(node.id)) return [];
      met.add(node.id);
      const [open, states] = await Promise.all([depth > 0 && isOpen(node), node.states()]);
      // No event will tell of a focus that was given before anyone listened.
      if (states.has("focused")) noteFocus(node);
      const descend = states.has("showing") && !states.has("managesDescendants") && depth < limits.treeDepth;
      const children = descend && room > 0 ? (await node.children()).slice(0, room) : [];
      room -= children.length;
      return [...(open ? [node] : []), ...(await among(children, depth + 1))];
    });
    return (await Promise.all(found)).flat();
  }
  return among(frames, 0);
}

/** A menu's own window holds nothing else, so the menu stands for it. */
async function gtk3Menus(others: readonly Node[]): Promise<Node[]> {
  const windows = await filterAsync(others, isShowing);
  return (await Promise.all(windows.map((window) => window.children()))).flat();
}

/** GTK 3 reports a menu and each of its items. Those that count WINDOW from the same place are in one popup. */
async function byWindow(nodes: Node[]): Promise<Node[][]> {
  const windows = new Map<string, Map<string, Node>>();
  await Promise.all(nodes.flatMap((node) => [node.extents("screen"), node.extents("window"), node.children()]));
  for (const node of nodes) {
    const [onScreen, inWindow] = [await node.extents("screen"), await node.extents("window")];
    const origin = onScreen && inWindow ? `${onScreen.x - inWindow.x},${onScreen.y - inWindow.y}` : node.id;
    windows.set(origin, (windows.get(origin) ?? new Map<string, Node>()).set(node.id, node));
  }
  const outermost = [...windows.values()].map(async (members) => {
    const children = await Promise.all([...members.values()].map((node) => node.children()));
    const inner = new Set(children.flat().map(({ id }) => id));
    return [...members.values()].filter(({ id }) => !inner.has(id));
  });
  return Promise.all(outermost);
}

/** A closed popover can go on saying that it shows, but its parent no longer lists it. */
async function isGtk4Popup(node: Node): Promise<boolean> {
  if (!(await node.inPopupLayer())) return false;
  const siblings = await (await node.parent())?.children();
  return siblings?.some(({ id }) => id === node.id) ?? false;
}

/** Menus and their items are in the popup layer, as a menu bar's items also claim to be. A popover is a panel that is modal. */
async function isGtk3Popup(node: Node): Promise<boolean> {
  const role = publicRole(await node.role());
  if (role.startsWith("menu")) {
    const parent = await node.parent();
    const inBar = role === "menubar" || (parent !== null && publicRole(await parent.role()) === "menubar");
    return !inBar && node.inPopupLayer();
  }
  return role === "group" && (await node.states()).has("modal");
}

/** A menu, or a widget that names the app as its parent but is not among the app's children. */
async function isQtPopup(node: Node, { frames }: TopLevels): Promise<boolean> {
  const [number, parent] = await Promise.all([node.role(), node.parent()]);
  const role = publicRole(number);
  if (role === "menu") return true;
  if (parent?.path !== rootPath || frames.some(({ id }) => id === node.id)) return false;
  return !["tooltip", "window", "dialog", "alert"].includes(role);
}

/**
 * The address bar's list is always said to be showing. Closed, it has no room below the bar, or has lost its rows.
 * Hover hints take no click.
 */
async function isPhantom(frame: Node): Promise<boolean> {
  const [first] = await frame.children();
  if (!first) return true;
  const kind = (await first.attributes()).class ?? "";
  if (kind !== "RoundedOmniboxResultsFrame") return /StatusView|StatusBubble|HoverCard|Tooltip/.test(kind);
  return ((await frame.extents("window"))?.height ?? 0) < 100 || !(await holdsList(first, 8));
}

async function holdsList(node: Node, levels: number): Promise<boolean> {
  if (publicRole(await node.role()) === "listbox") return true;
  const children = levels > 0 ? await node.children() : [];
  return (await Promise.all(children.map((child) => holdsList(child, levels - 1)))).includes(true);
}

/** A tab's preview is a panel too, but goes with the hover and takes no click. */
async function isFirefoxPopup(node: Node): Promise<boolean> {
  const states = await node.states();
  if (!states.has("showing")) return false;
  const [role, { tag }] = await Promise.all([node.role(), node.attributes()]);
  return publicRole(role) !== "tooltip" && (states.has("expanded") || tag === "panel" || tag === "menupopup");
}
