import { findWords } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import { grow, intersect } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { Element } from "../tree/element.js";

/**
 * The same element with the box of some of its words, where its middle would be something else: in a text view, and in a
 * container whose runs of text have no nodes of their own.
 */
export async function narrowedToWords(element: Element, words: string): Promise<Element> {
  const { toolkit, node, extents } = element;
  const isTextView = (await element.role()) === "textbox" && (await node.states()).has("multiLine");
  const holdsRuns = isTextView || (await toolkit.looseText(element)) !== "";
  if (!holdsRuns || !extents || !findWords((await node.text(limits.nodeCharacters)) ?? "", words)) return element;

  const narrowed = await boxOfWords(element, words);
  if (!narrowed) {
    throw new TruepointError("no_bounds", `The app gives no place for the words ${JSON.stringify(words)}.`, {
      fix: "Read their place off a screenshot, and click that point.",
    });
  }
  // Its own box clips the words, which may be scrolled out of it.
  return element.narrowedTo(intersect(narrowed, grow(extents, isTextView ? 0 : 8)) ?? nowhere(words));
}

/** Words that wrap have a box that is mostly not theirs, so the first of them stands for all. */
export async function boxOfWords(element: Element, words: string): Promise<Rect<"toolkit"> | null> {
  const own = (await element.node.text(limits.nodeCharacters)) ?? "";
  const found = findWords(own, words);
  return found && boxOfText(element, own, found[0], own.slice(...found).replace(/\s.*/s, ""));
}

/** The box, counted as the element's own is, of the part of its text `own` that starts at the index `at`. */
export async function boxOfText(
  element: Element,
  own: string,
  at: number,
  part: string,
): Promise<Rect<"toolkit"> | null> {
  const { toolkit, node, extents } = element;
  const start = toolkit.textLength(own.slice(0, at));
  const [box, whole] = await Promise.all([
    toolkit.textBox(element, start, start + toolkit.textLength(part)),
    node.extents("window"),
  ]);
  return box && whole && extents && { ...box, x: box.x + extents.x - whole.x, y: box.y + extents.y - whole.y };
}

function nowhere(words: string): never {
  throw new TruepointError("off_screen", `The words ${JSON.stringify(words)} are out of view.`, {
    fix: "Scroll to them first, or use the verb select-text.",
  });
}
