import { borrowedName } from "../../accessibility/borrowed-name.js";
import { atspiRole } from "../../accessibility/roles.js";
import { boundingBox } from "../../geometry/rect.js";
import { textOfChildren } from "../../targeting/tree/content.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { fillsItsView } from "../../targeting/tree/modal.js";
import { rowsOf } from "../../targeting/tree/rows.js";
import { travelOf } from "../../targeting/tree/scroll-position.js";
import { generic } from "../generic/index.js";

/** A list may be longer than its rows by its padding, in toolkit units. */
const listPadding = 8;
const maxLabelWords = 4;

/** A button without a label is named after all that is in it: its icon as well as its words, and the whole of its popover. */
async function nameOfButton({ node }: Element, own: string): Promise<string> {
  const half = own.slice(0, own.length >> 1);
  if (own === `${half} ${half}`) return half;
  if (!(await node.states()).has("hasPopup")) return own;
  const [tooltip, face] = await Promise.all([node.description(), node.childAt(0)]);
  return tooltip && own.split(" ").length > maxLabelWords && !(await face?.name()) ? tooltip : own;
}

export const gtk4Semantics = {
  /** Menu items and rows have no name of their own. */
  async ownName(element) {
    const [own, role] = await Promise.all([element.node.name(), element.role()]);
    if (role === "button" && own.includes(" ")) return nameOfButton(element, own);
    return own || (role.startsWith("menuitem") || role === "listitem" ? borrowedName(element.node) : "");
  },

  /** What is inside a disabled container still says that it is enabled. */
  isEnabled: ({ node, parent }) => node.states().then(({ enabled }) => enabled && (parent?.enabled() ?? true)),

  /** It is what is around a cell that gets selected. */
  async isSelected(element) {
    return (await element.role()) === "cell" && ((await element.parent?.node.states())?.has("selected") ?? false);
  },

  /** A field that merely hides its text has the ordinary role, and gives its true text. Its first glyph gives it away. */
  async hidesText(element) {
    const { node } = element;
    if ((await element.role()) !== "textbox" || (await node.states()).has("multiLine")) return false;
    const first = await node.text(1);
    const drawn = first ? await node.firstGlyph() : "";
    return drawn !== "" && (/^[•●]/.test(drawn) || !drawn.startsWith(first ?? ""));
  },

  /** A list view scrolls further than its rows reach. */
  async hasRowsOutOfView(list) {
    const { parent, space } = list;
    const boxes = (await rowsOf(list)).flatMap(({ box }) => box ?? []);
    if (!parent?.box || boxes.length === 0 || (await parent.node.role()) !== atspiRole.scrollPane) return false;
    const bars = await Promise.all((await parent.children()).map(travelOf));
    const travel = (bars.find((bar) => bar?.axis === "y")?.length ?? 0) * space.transform.scale;
    return travel > 0 && travel + parent.box.height > boundingBox(boxes).height + listPadding;
  },

  /** Before 4.24, a scroll bar's maximum is the end of the content. */
  async scrollBarOverrun({ frame, parent }, axis) {
    const view = (await frame.app.identity()).minor < 24 ? parent?.extents : null;
    return (axis === "x" ? view?.width : view?.height) ?? 0;
  },

  /** A menu button's toggle lies in a second button, and a cell in a second cell, of the same name. */
  async isWrapped(element) {
    const name = await element.name();
    return name !== "" && name === (await element.parent?.name());
  },

  async chosenOption(dropDown) {
    const [face] = await dropDown.children();
    const [shown, name] = await Promise.all([face && textOfChildren(face), dropDown.name()]);
    // A row of settings shows its title before its option, and alone if it has none.
    if (shown === name && (await face?.role()) !== "button") return null;
    return (shown?.startsWith(`${name}\n`) ? shown.slice(name.length + 1) : shown) || null;
  },

  /** libadwaita's lack the modal state. Its toasts are alerts too, but do not come with a shade over the window. */
  async isModalDialog(element) {
    return (await element.role()) === "dialog" || fillsItsView(element) || generic.isModalDialog(element);
  },
} satisfies Partial<Toolkit>;
