import type { SeenState } from "../../../accessibility/facets.js";
import { lastKnownOf } from "../../../accessibility/last-known.js";
import type { Note } from "../../../accessibility/recording.js";
import type { Evidence } from "../../../contract/results/acts.js";
import { controlRoles, type Role, rowRoles } from "../../../contract/roles.js";
import type { Element } from "../../../targeting/tree/element.js";
import { isAnonymous, isPassword, nameOf } from "../../../targeting/tree/naming.js";
import type { Context } from "../../context.js";
import { type Finding, ranks } from "./finding.js";
import { describeItem, isOnScreen, type Item, type Reader, wordsOf } from "./shown.js";

/** These move by themselves. */
const selfMoving = new Set<Role>(["progressbar", "meter", "timer"]);
/** How far above a label the control may be whose face it is. */
const faceDepth = 4;

/** A clock without seconds ticks too rarely to be known by its rhythm. */
function showsTheTime(text: string): boolean {
  const [, minutes] =
    /^(?:\p{L}{2,4}[.,]?\s+|\d{1,2}\.?\s+)*\d{1,2}[:∶](\d\d)(?:[:∶]\d\d)?\s*(?:[AP]M)?$/iu.exec(text.trim()) ?? [];
  return Number(minutes) === new Date().getMinutes();
}

/** The states that differ from how they were, since a button is pressed and let go again. */
async function statesChanged(element: Element, note: Note): Promise<SeenState[]> {
  const [states, role] = await Promise.all([element.node.states(), element.role()]);
  return [...note.statesBefore].flatMap(([state, before]) => {
    const now = state === "sensitive" ? states.enabled : states.has(state);
    // A menu's highlight follows the pointer. A toolkit may announce that a state is off which never was on.
    const passes = (state === "selected" && role.startsWith("menu")) || (state === "indeterminate" && !now);
    return now === before || passes ? [] : state;
  });
}

async function contentChanged(element: Element, note: Note): Promise<boolean> {
  const { facets } = note;
  // Even that a password has changed is not told.
  if ((await Promise.all(element.lineage.slice(0, faceDepth).map(isPassword))).includes(true)) return false;
  const role = await element.role();
  if (facets.has("choice") && role === "combobox") return true;
  // A slider announces its value also when it is clicked where it stands.
  const isSame = async (): Promise<boolean> =>
    note.valueBefore !== undefined && note.valueBefore === (await element.node.range())?.value;
  if (facets.has("value") && !note.keptItsText && !(await isSame())) return true;
  // A page and its tab are named after its title, which its window tells.
  const isTitle = role === "document" || (role === "tab" && element.toolkit.hostsPages);
  if (!facets.has("text") && (!facets.has("name") || isTitle)) return false;
  const name = await element.node.name();
  if (
    !controlRoles.has(role) &&
    !rowRoles.has(role) &&
    showsTheTime(name || (await element.toolkit.looseText(element)))
  )
    return false;
  if (facets.has("text")) return !note.keptItsText;
  // A row may say its name as it gets the focus.
  if (note.nameBefore === undefined && rowRoles.has(role)) return !(await element.node.states()).has("focused");
  return note.nameBefore !== name.trim();
}

/** A list says that its rows have changed also when it has sorted them into the order that they had. */
async function rowsIfChanged(reader: Reader, list: Element, { rowsBefore }: Note): Promise<Item[] | null> {
  const rows = await reader.inside(list);
  const { peer, path } = list.node;
  // Of a list that is too long to be listed, nothing was known.
  return (await list.unlisted()) || lastKnownOf(peer).rowsOf(path) !== rowsBefore ? rows : null;
}

/** The control whose face a label or an image is, or else the element itself. */
async function ownerOf(element: Element): Promise<Element> {
  const role = await element.role();
  if (role !== "label" && role !== "img" && role !== "button" && !isAnonymous(role)) return element;
  for (const each of element.lineage.slice(1, faceDepth + 1)) {
    const outer = await each.role();
    if (outer === "combobox" || (controlRoles.has(outer) && role !== "button" && outer !== "tab")) return each;
    if (outer === role && (await nameOf(each)) === (await nameOf(element)) && role === "button") return each;
  }
  return element;
}

/** Null if nothing that a person sees of it is other than before. */
export async function changedFinding(
  context: Context,
  reader: Reader,
  own: Element,
  note: Note,
): Promise<(Finding & { element: Element }) | null> {
  const rows = note.facets.has("rows") ? await rowsIfChanged(reader, own, note) : null;
  const [states, said] = await Promise.all([statesChanged(own, note), contentChanged(own, note)]);
  const content = said || rows !== null;
  // A window's title is the desktop's to tell.
  if ((states.length === 0 && !content) || !own.parent) return null;
  const element = await ownerOf(own);
  const role = await element.role();
  const isFlip = !content && states.every((each) => each === "sensitive");
  const isMinor = selfMoving.has(role) || isFlip;
  const isPlain = isAnonymous(role) || role === "label" || role === "img";
  // What is inside a disabled container tells of itself.
  if (isMinor && isPlain) return null;
  const isMute = role === "scrollbar" || (isPlain && (await wordsOf({ element })) === "");
  // A container announces a value or a name that nobody sees.
  if (isMute && isPlain && states.length === 0 && !note.facets.has("text")) return null;
  const rank = isMute ? ranks.mute : isMinor ? ranks.minor : content ? ranks.content : ranks.state;
  const evidence: Evidence = content
    ? { kind: "value", detail: "a text or a value changed" }
    : { kind: "state", detail: "a control's state changed" };
  return {
    element,
    rank: isMute || (await isOnScreen(context, element)) ? rank : ranks.offScreen,
    evidence: selfMoving.has(role) || (note.mayHaveKeptItsText && states.length === 0) ? null : evidence,
    async describe() {
      const inside = rows ?? (role === "combobox" && states.includes("expanded") ? await reader.inside(element) : []);
      const info = await describeItem(context, { element });
      return {
        kind: "changed",
        element: info,
        ...(isFlip && { enabled: !info.states.includes("disabled") }),
        ...(await reader.describe(inside)),
      };
    },
  };
}
