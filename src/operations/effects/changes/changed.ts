import { isDeepStrictEqual } from "node:util";
import type { SeenState } from "../../../accessibility/facets.js";
import { lastKnownOf, surelyDiffer } from "../../../accessibility/last-known.js";
import type { Note } from "../../../accessibility/recording.js";
import type { Evidence } from "../../../contract/results/acts.js";
import { controlRoles, type Role, rowRoles } from "../../../contract/roles.js";
import type { Element } from "../../../targeting/tree/element.js";
import { isAnonymous, isPassword, nameOf } from "../../../targeting/tree/naming.js";
import type { Context } from "../../context.js";
import { type Finding, ranks } from "./finding.js";
import { describeItem, isOnScreen, type Reader, wordsOf } from "./shown.js";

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

/** `announced` is told, but confirms nothing: apps also announce what has stayed the same, and how it was is not known. */
type Certainty = "changed" | "announced" | "same";

async function contentChanged(element: Element, note: Note): Promise<Certainty> {
  const { facets, nameBefore, valueBefore } = note;
  // Even that a password has changed is not told.
  if ((await Promise.all(element.lineage.slice(0, faceDepth).map(isPassword))).includes(true)) return "same";
  const role = await element.role();
  const isRenamed = async (): Promise<boolean> => nameBefore !== (await element.node.name()).trim();
  if (facets.has("choice") && role === "combobox")
    return nameBefore !== undefined && (await isRenamed()) ? "changed" : "announced";
  if (facets.has("value") && !note.keptItsText) {
    // A scroll bar announces its value whenever its pane is laid out, and a slider when it is clicked where it stands.
    if (valueBefore === undefined) return role === "scrollbar" ? "announced" : "changed";
    if (valueBefore !== (await element.node.range())?.value) return "changed";
  }
  // A page and its tab are named after its title, which its window tells.
  const isTitle = role === "document" || (role === "tab" && element.toolkit.hostsPages);
  if (!facets.has("text") && (!facets.has("name") || isTitle)) return "same";
  const isWords = !controlRoles.has(role) && !rowRoles.has(role);
  if (isWords && showsTheTime((await element.node.name()) || (await element.toolkit.looseText(element)))) return "same";
  if (facets.has("text")) return note.keptItsText ? "same" : note.mayHaveKeptItsText ? "announced" : "changed";
  // A row may say its name as it gets the focus, or is drawn again.
  if (nameBefore === undefined && rowRoles.has(role))
    return (await element.node.states()).has("focused") ? "same" : "announced";
  return (await isRenamed()) ? "changed" : "same";
}

/** A list says that its rows have changed also when it has sorted them into the order that they had. They must have been read since. */
async function rowsChanged(list: Element, { rowsBefore }: Note): Promise<Certainty> {
  // Of a list that is too long to be listed, nothing was known.
  if (!rowsBefore || (await list.unlisted())) return "announced";
  const rows = lastKnownOf(list.node.peer).rowsOf(list.node.path);
  return surelyDiffer(rowsBefore, rows) ? "changed" : isDeepStrictEqual(rowsBefore, rows) ? "same" : "announced";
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
  const listed = note.facets.has("rows") ? await reader.inside(own) : null;
  const [states, said, ofRows] = await Promise.all([
    statesChanged(own, note),
    contentChanged(own, note),
    listed ? rowsChanged(own, note) : "same",
  ]);
  const rows = ofRows === "same" ? null : listed;
  const content = said !== "same" || rows !== null;
  const isSure = states.length > 0 || said === "changed" || ofRows === "changed";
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
    evidence: selfMoving.has(role) || !isSure ? null : evidence,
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
