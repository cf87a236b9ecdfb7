import { selectRange, setCaret } from "../../accessibility/commands.js";
import { embedded } from "../../accessibility/node.js";
import { textSelection } from "../../accessibility/text.js";
import { mapAsync } from "../../base/async.js";
import { findWords } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Element } from "../../targeting/tree/element.js";
import { fieldOf } from "../../targeting/tree/field.js";
import { isPassword } from "../../targeting/tree/naming.js";
import type { ElementHandle } from "./element-handle.js";
import { focus } from "./focus.js";
import { takesNoText } from "./text.js";

/** How long a browser is given to move its caret, which keys would overtake. */
const idleMs = 500;

/** A stretch of one element's own text. Rich text has many, in its paragraphs and links. */
interface Run {
  readonly element: Element;
  /** Where it starts in that text, in the toolkit's units. */
  readonly offset: number;
  readonly text: string;
}

/** `value` is words to look for, or `start,end` in characters. Without it, all. */
export async function selectText(handle: ElementHandle, value: string | undefined): Promise<ActResult> {
  const { element } = handle;
  const own = (await isPassword(element)) ? null : await element.node.text(limits.nodeCharacters);
  if (own === null) throw takesNoText(`This ${await element.role()} has no text to select`);
  const pieces = value === undefined ? [{ element, offset: 0, text: own }] : piecesAsked(await runsOf(element), value);
  const runs = pieces.filter((piece) => typeof piece !== "string");
  const [first, final] = [runs[0], runs.at(-1)] as [Run, Run];
  const end = final.offset + element.toolkit.textLength(final.text);
  const endsRightly = (from?: number): Promise<boolean> =>
    handle.waitFor(async ({ node }) => {
      const [start, now] = (await textSelection(node)) ?? [];
      return now === end && start === (from ?? start);
    }, final.element);

  // Taking the focus changes a field's selection, so that comes first.
  const isField = (await fieldOf(element)) !== null;
  if (!handle.background && isField) await focus(handle);
  const isInOne = first.element === final.element;
  let last = isInOne ? await ask(handle, first, end) : null;
  let selected = last !== null && (await endsRightly(first.offset));
  // No call selects from one element into another, and a browser may take a link along that the words end before.
  if (!last || (!selected && own.includes(embedded) && value !== undefined && !handle.background)) {
    last = await selectByKeys(handle, first, textOf(pieces.slice(pieces.indexOf(first))), isField);
    selected = await endsRightly();
  }
  return handle.conclude(last, selected && { kind: "state", detail: "the text is selected" }, "drag across it");
}

/** Selects from the start of a run up to `end`, or puts the caret there if that is nothing. */
async function ask(handle: ElementHandle, { element, offset }: Run, end: number): Promise<ActResult> {
  const node = element.node.fresh();
  const last = await handle.ask("SetSelection", (send) =>
    end > offset ? selectRange(send, node, offset, end) : setCaret(send, node, offset),
  );
  if (last) return last;
  throw takesNoText(`This ${await handle.element.role()} does not let its text be selected`);
}

/** Outside a field there is no caret, but the keys extend a selection. */
async function selectByKeys(handle: ElementHandle, first: Run, text: string, isField: boolean): Promise<ActResult> {
  const characters = [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
  const head = isField ? "" : (characters.shift() ?? "");
  let last = await ask(handle, first, first.offset + first.element.toolkit.textLength(head));
  await handle.services.idleness.until([first.element.frame.window], idleMs);
  for (let left = characters.length; left > 0; left -= limits.keyRepeats)
    last = { ...(await handle.key("shift+Right", Math.min(left, limits.keyRepeats))), reason: "as_a_person" };
  return last;
}

const textOf = (pieces: (Run | string)[]): string =>
  pieces.map((piece) => (typeof piece === "string" ? piece : piece.text)).join("");

/** Its runs in the order of reading, with a line end between blocks. */
async function runsOf(root: Element): Promise<(Run | "\n")[]> {
  async function below(element: Element): Promise<(Run | "\n")[]> {
    const own = (await isPassword(element)) ? "" : ((await element.node.text(limits.nodeCharacters)) ?? "");
    if (!own.includes(embedded)) return own === "" ? [] : [{ element, offset: 0, text: own }];
    const inner = await mapAsync(await element.children(), async (child): Promise<(Run | "\n")[]> => {
      const runs = await below(child);
      return (await child.toolkit.isBlock(child)) ? ["\n", ...runs, "\n"] : runs;
    });
    // There is a child for each mark in the text. Some toolkits also have one for each run of text between them.
    const between = own.split(embedded);
    if (inner.length > 0 && inner.length !== between.length - 1) return inner.flat();
    let offset = 0;
    return between.flatMap((text, index) => {
      const run = { element, offset, text };
      offset += element.toolkit.textLength(text) + 1;
      return [...(text === "" ? [] : [run]), ...(inner[index] ?? [])];
    });
  }
  return (await below(root)).filter((piece, at, all) => piece !== "\n" || typeof all[at - 1] === "object");
}

/** The runs that `value` asks for, cut to it. */
function piecesAsked(pieces: (Run | string)[], value: string): (Run | string)[] {
  const [start, end] = rangeIn(textOf(pieces), value);
  let at = 0;
  const asked = pieces.flatMap((piece): (Run | string)[] => {
    const whole = textOf([piece]);
    const [from, to] = [Math.max(0, start - at), Math.min(whole.length, end - at)];
    at += whole.length;
    if (from >= to || typeof piece === "string") return from < to ? [piece] : [];
    const offset = piece.offset + piece.element.toolkit.textLength(whole.slice(0, from));
    return [{ ...piece, offset, text: whole.slice(from, to) }];
  });
  const last = asked.findLastIndex((piece) => typeof piece !== "string");
  if (last >= 0) return asked.slice(0, last + 1);
  throw takesNoText("That range holds nothing but the end of a paragraph");
}

function rangeIn(text: string, value: string): [start: number, end: number] {
  const characters = [...text];
  const [start, end] = /^(\d+),(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (start !== undefined && end !== undefined && start < end && end <= characters.length)
    return [characters.slice(0, start).join("").length, characters.slice(0, end).join("").length];
  const at = text.indexOf(value);
  const found = at >= 0 ? ([at, at + value.length] as [number, number]) : findWords(text, value);
  if (found) return found;
  const message = `The text, of ${characters.length} characters, does not hold ${JSON.stringify(value)}.`;
  throw new TruepointError("no_match", message, {
    fix: "Give words as `read` shows them, or start,end counted from 0.",
  });
}
