import { changeLogOf } from "../../accessibility/change-log.js";
import { focusedNodes } from "../../accessibility/focus-hints.js";
import { quirks } from "../../accessibility/quirks.js";
import { publicRole } from "../../accessibility/roles.js";
import type { Reason } from "../../contract/reasons.js";
import { type Role, rowRoles } from "../../contract/roles.js";
import { type Action, allowedAction, type Dialect } from "./allow-list.js";
import { mayHaveEarlierPopup } from "./blockers.js";
import type { Element } from "../tree/element.js";
import { scrollsOnFocus } from "../../toolkits/gtk4/scrolls-on-focus.js";

const positional = new Set<Role>(["canvas", "scrollbar", "slider", "spinbutton", "terminal", "textbox"]);
const inList = new Set<Role>([...rowRoles, "list", "listbox", "table", "tree", "treegrid"]);
const opening = new Set(["ShowMenu", "open"]);
const nativeTags = new Set(["a", "button", "input", "summary"]);
/** The classes on which Qt's actions were measured. A subclass, such as a breadcrumb's button, may handle the mouse itself. */
const measuredQtClasses = /\.(QPushButton|QToolButton|QCheckBox|QTabBar|qt_tabwidget_tabbar)$/;
/** Their items go by where the pointer is. */
const hoverRoles = new Set<Role>(["menu", "menubar", "listbox", "tablist"]);
/** On Wayland only an app that has just had real input may take the clipboard. */
const copies = /\b(copy|cut|cop(ia|iar|ier)|kopi\w+|ausschneiden)\b|копир|复制|複製|コピー|복사/i;

async function dialectOf({ frame: { toolkit }, space, node }: Element): Promise<Dialect> {
  // Qt's id is the path of object names, or else class names, from the app down.
  if (toolkit === "qt" && /QQuick|_QML(TYPE)?_/.test(await node.accessibleId())) return "qt-quick";
  if (toolkit !== "chromium" && toolkit !== "firefox") return toolkit;
  if (space.document) return `${toolkit}-web`;
  // A browser's file and print dialogs are GTK 3's own.
  return (await node.attributes()).toolkit === "gtk" ? "gtk3" : toolkit;
}

/**
 * A native action leaves the focus where it is. A field then does not commit its text, and a GTK 4 list that the action
 * rebuilds hands the focus to a new row, which selects it.
 */
async function holderMatters({ frame: { toolkit }, node: { peer } }: Element): Promise<boolean> {
  if (quirks[toolkit].browser) return false;
  const holds = (await focusedNodes(peer)).map(
    async (node) =>
      (await node.states()).has("editable") || (toolkit === "gtk4" && inList.has(publicRole(await node.role()))),
  );
  return (await Promise.all(holds)).includes(true);
}

/** What makes a control another kind than the one on which its action was measured. */
async function kindDoubt(control: Element, dialect: Dialect): Promise<Reason | null> {
  const { node, lineage } = control;
  if (dialect === "qt") {
    const widget = ((await control.role()) === "tab" && control.parent?.node) || node;
    return measuredQtClasses.test(await widget.accessibleId()) ? null : "unmeasured_control";
  }
  const around = await Promise.all(lineage.slice(1).map((each) => each.role()));
  // In GTK 4 a press also reaches the gestures of what is around a button, and a row has one.
  if (dialect === "gtk4") return around.some((role) => rowRoles.has(role)) ? "unmeasured_control" : null;
  if (dialect !== "chromium-web") return null;
  const isNative = nativeTags.has((await node.attributes()).tag ?? "");
  return isNative && !around.some((role) => hoverRoles.has(role)) ? null : "needs_hover";
}

/** The browser learns late that a page has replaced a control, and takes an action on it meanwhile without a word. */
export function isRedrawn({ lineage, node: { peer } }: Element): boolean {
  return lineage.some(
    ({ node, parent }) => parent?.space.document && changeLogOf(peer).keepsReplacing(parent.node.path, node.path),
  );
}

/** A control's allow-listed action, and what speaks against using it, wherever the control is clicked. */
export async function actuate(control: Element): Promise<{ action: Action | null; doubts: Reason[] }> {
  const { node, parent, space, frame } = control;
  const [role, states, around] = await Promise.all([control.role(), node.states(), parent?.role()]);
  const without = (doubt: Reason): { action: null; doubts: Reason[] } => ({ action: null, doubts: [doubt] });
  if (!(await control.enabled())) return without("disabled");
  // A spin button's arrows look like buttons, but answer to the press and not to a click.
  if (positional.has(role) || (around && positional.has(around) && !space.document)) return without("position_matters");
  if (rowRoles.has(role)) return without("row_or_cell");

  const [offered, name, dialect, ...focusMatters] = await Promise.all([
    node.actions(),
    control.name(),
    dialectOf(control),
    holderMatters(control),
    frame.toolkit === "gtk4" && scrollsOnFocus(control),
  ]);
  const action = allowedAction(dialect, role, offered);
  if (!action) return without("no_actuator");
  // Firefox's action sends no pointer events, and an element that only plays a control may listen for nothing else.
  if (dialect === "firefox-web" && !nativeTags.has((await node.attributes()).tag ?? "")) return without("no_actuator");
  // An open GTK 4 expander's box includes its content, where a click does nothing.
  if (action.name === "activate" && states.has("expanded")) return without("position_matters");

  const opensPopup = states.has("hasPopup") || around === "combobox" || offered.some((each) => opening.has(each));
  // A button without a name may do either.
  const needsInput = opensPopup || (space.surface.protocol === "wayland" && (name === "" || copies.test(name)));
  const [ofKind, earlierPopup] = await Promise.all([kindDoubt(control, dialect), mayHaveEarlierPopup(control)]);
  const doubts: (Reason | null)[] = [
    action.unless,
    needsInput ? "needs_input_event" : null,
    ofKind,
    isRedrawn(control) ? "redrawn" : null,
    focusMatters.includes(true) ? "focus_matters" : null,
    earlierPopup ? "earlier_popup" : null,
  ];
  return { action, doubts: [...new Set(doubts.filter((doubt) => doubt !== null))] };
}
