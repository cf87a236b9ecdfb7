import { atspiRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import { listRoles, type Role, rowRoles } from "../../contract/roles.js";
import { area } from "../../geometry/rect.js";
import { isWide } from "../placement/children-in-view.js";
import type { Element } from "./element.js";
import { boxInWindow, isOutOfView } from "./in-view.js";
import { isAnonymous, isPassword, nameOf, roleOf } from "./naming.js";
import { type Branch, isBlankCell, isOperable, stays, treeOf, wrappersAmong } from "./outline.js";
import { oneLine, type Part, withLines } from "./page-lines.js";
import { inReadingOrder } from "./reading-order.js";
import { scrollOf } from "./scroll-position.js";
import { isPartlyRead } from "./walk.js";

interface Pruned extends Part {
  /** Whether something in it is scrolled away, and no container has been told so yet. */
  readonly scrolled: boolean;
}

const speckArea = 4;
/** What is inside these and out of view is closed, and not scrolled away. */
const openers = new Set<Role>(["button", "combobox", "menuitem", "menubar"]);
const sealed = new Set<Role>(["combobox", "scrollbar", "slider", "spinbutton", "textbox"]);
const namedTexts = new Set<Role>(["caption", "img", "label", "paragraph", "timer", "tooltip"]);

/**
 * What a person sees: controls and text in reading order, with the landmarks around them. With `folds`, what is closed
 * or scrolled away is left out, and a container that has more is marked. A root always stays.
 */
export async function seenOutline(nodes: readonly Element[], folds: boolean): Promise<Branch[]> {
  const wrappers = await wrappersAmong(nodes);

  async function pruned(source: Branch, isRoot = false): Promise<Pruned> {
    const { element } = source;
    const inPage = element.space.document !== null;
    const ordered = inPage ? source.children : inReadingOrder(source.children);
    const [role, inView, parts] = await Promise.all([
      element.role(),
      isRoot || !folds || isInView(element),
      Promise.all(ordered.map((child) => pruned(child))),
    ]);
    const mayShow = inView || parts.some((part) => part.inView);
    if (!mayShow) return { source, inView, kept: [], scrolled: await isScrolledAway(element) };

    const lines = inPage ? await withLines(element, parts) : parts.flatMap(({ kept }) => kept);
    const inside = folds && (await isSpeck(element)) ? lines.filter(({ words }) => !words) : lines;
    const children = await withoutLabels(sealed.has(role) ? await filterAsync(inside, isOwnControl) : inside);
    const isCut = isPartlyRead(element) && (await isWide(element)) && parts.length < (await element.node.childCount());
    const scrolled = folds && (isCut || (!openers.has(role) && parts.some((part) => part.scrolled)));
    const folded = scrolled && (await scrolls(element, children));
    const result = { source, inView: true, scrolled: scrolled && !folded };
    const isKept = isRoot || folded || (inView && !wrappers.has(element) && (await keeps(element, children)));
    if (isKept) return { ...result, kept: [{ element, children: await withoutName(element, children), folded }] };
    const words = inView && children.length === 0 ? await wordsOf(element, folds) : "";
    return { ...result, kept: words ? [{ element, children, words }] : children };
  }
  const roots = await Promise.all(treeOf(nodes).map((root) => pruned(root, true)));
  return roots.flatMap(({ kept }) => kept);
}

async function isInView(element: Element): Promise<boolean> {
  if (await isOutOfView(element)) return false;
  if (element.box) return !(await element.node.isHidden());
  // A control may show although its app gives no place for it. The options of a closed drop-down say the same.
  const isPlaceless = !element.extents && (await element.role()) !== "menuitem";
  return (
    isPlaceless && (await element.node.states()).has("showing") && !(await element.toolkit.scrolledAwayBy(element))
  );
}

async function isScrolledAway(element: Element): Promise<boolean> {
  const { box, toolkit, space } = element;
  if (box && (await boxInWindow(element)) === null) return true;
  if (box && space.document) return true;
  return (await toolkit.isRowOutOfView(element)) || (await toolkit.scrolledAwayBy(element)) !== null;
}

/** A toolkit may give no place to what is merely hidden, so a pane counts only if it has a bar that can move. */
async function scrolls(element: Element, children: Branch[]): Promise<boolean> {
  const role = await element.role();
  if (element.space.document) return role === "document" || (await scrollOf(element)) !== null;
  if (listRoles.has(role)) return (await element.parent?.node.role()) !== atspiRole.scrollPane;
  return (await Promise.all(children.map((child) => child.element.role()))).includes("scrollbar");
}

/** Of what is inside a field or a drop-down, the text is its value, and a second drop-down is its arrow. */
async function isOwnControl({ element, words, children }: Branch): Promise<boolean> {
  return !words && (children.length > 0 || (await element.role()) !== "combobox");
}

async function keeps(element: Element, children: Branch[]): Promise<boolean> {
  const role = await roleOf(element);
  if (role === "scrollbar") return (await scrollOf(element)) !== null;
  // A page's cells keep its columns apart, and are named after all that is in them.
  if (element.space.document && rowRoles.has(role) && role !== "listitem") return true;
  if (role === "status" || role === "heading") return children.length > 0 || (await nameOf(element)) !== "";
  if (!(await stays(element, children.length)) || (await isRowOfItsSwitch(element, children))) return false;
  // Toolkits make a tool bar for a single button, and call any box with a border a frame.
  const isBox = role === "toolbar" ? children.length < 2 : role === "window" && !element.space.popup;
  if (isBox) return (await nameOf(element)) !== "";
  if (!isAnonymous(role) || (await isOperable(element)) || (await scrollOf(element)) !== null) return true;
  // A named box says nothing more around one control, or with the name of its window.
  return children.length > 1 && (await nameOf(element)) !== element.frame.window.title;
}

/** A row of settings and the switch in it have one name, and are one control to a person. */
async function isRowOfItsSwitch(element: Element, children: Branch[]): Promise<boolean> {
  const controls = children.filter(({ words }) => words === undefined).map((child) => child.element);
  if (element.space.document || controls.length === 0 || controls.length > 2) return false;
  const [role, name] = await Promise.all([element.role(), nameOf(element)]);
  if (name === "" || !["listitem", "checkbox", "switch"].includes(role)) return false;
  if ((await element.node.states()).has("selectable")) return false;
  const isItsSwitch = async (control: Element): Promise<boolean> =>
    ["checkbox", "switch"].includes(await control.role()) && (await nameOf(control)) === name;
  return (await filterAsync(controls, isItsSwitch)).length > 0;
}

/** A text in so small a box is there for screen readers alone. */
async function isSpeck(element: Element): Promise<boolean> {
  const shown = await boxInWindow(element);
  return shown !== null && area(shown) <= speckArea;
}

/** The words of what is not a control and holds none. */
async function wordsOf(element: Element, folds: boolean): Promise<string> {
  const role = await element.role();
  const isPlain =
    namedTexts.has(role) || (isAnonymous(role) && !element.space.document && (await element.node.childCount()) === 0);
  if (!isPlain || (await isPassword(element)) || (await isBlankCell(element))) return "";
  if (folds && (await isSpeck(element))) return "";
  if (role === "img") return element.space.document ? oneLine(await element.name()) : "";
  return (
    oneLine((await element.node.text(limits.textBytes + 1)) ?? "") ||
    (isAnonymous(role) ? "" : oneLine(await element.name()))
  );
}

const bare = (text: string): string => oneLine(text).replace(/\s*:$/, "").toLowerCase();

/** Without the texts that only say what the control beside them is called. */
async function withoutLabels(siblings: Branch[]): Promise<Branch[]> {
  if (!siblings.some(({ words }) => words)) return siblings;
  const names = await Promise.all(
    siblings.map(async ({ element, words }) => (words ? "" : bare(await nameOf(element)))),
  );
  return siblings.filter(
    ({ words, children }, at) => !words || children.length > 0 || ![names[at - 1], names[at + 1]].includes(bare(words)),
  );
}

/** Without the texts that its own name has. */
async function withoutName(element: Element, children: Branch[]): Promise<Branch[]> {
  if (!children.some(({ words }) => words)) return children;
  const [role, name] = await Promise.all([element.role(), nameOf(element).then(bare)]);
  const isTitled = !element.parent || role === "document" || role === "dialog";
  return children.flatMap((child) =>
    child.words && (isTitled ? name === bare(child.words) : name.includes(bare(child.words))) ? child.children : child,
  );
}
