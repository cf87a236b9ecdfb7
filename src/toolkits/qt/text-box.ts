import type { Node } from "../../accessibility/node.js";
import { offsetAt, textExtents } from "../../accessibility/text.js";
import { mapAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import { centre } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { linePitch } from "../../imaging/line-pitch.js";
import { captureRegion } from "../../targeting/placement/capture-region.js";
import type { Element } from "../../targeting/tree/element.js";

/** Each paragraph above the words costs a call. */
const maxParagraphs = 5000;
/** A document's margin, which is above its first line, in toolkit units. */
const topMargin = 4;
/** Lines may be this much further apart than a character is said to be tall. */
const leadings = [-1, 0, 1, 2, 3];

/** A box counts only if the words are found in it. A plain text editor finds none anywhere. */
export async function textBox(element: Element, start: number, end: number): Promise<Rect<"toolkit"> | null> {
  const { node } = element;
  const [box, onScreen] = await Promise.all([
    textExtents(node, start, end, "window"),
    textExtents(node, start, end, "screen"),
  ]);
  if (!box || !onScreen) return null;
  const offset = await offsetAt(node, centre(onScreen), "screen");
  if (offset >= 0) return offset >= start && offset <= end ? box : null;
  const top = (await node.states()).has("multiLine") ? await topInPlainText(element, start) : null;
  return top === null ? null : { ...box, y: box.y + top - onScreen.y };
}

/**
 * A plain text editor puts every paragraph where its first one is. So the lines above a character are counted, less those
 * that are scrolled away, which is what its scroll bar counts. The distance between lines is read off the screen.
 */
async function topInPlainText(editor: Element, offset: number): Promise<number | null> {
  const { node, space, frame } = editor;
  const [viewport] = await editor.children();
  const [text, first, scrolled] = await Promise.all([
    node.text(limits.nodeCharacters),
    characterBox(node, 0),
    linesScrolled(node),
  ]);
  const ends = [...(text ?? "").slice(0, offset).matchAll(/[\n\u2029]/g)].map(({ index }) => index);
  if (!viewport?.extents || !viewport.box || !first || ends.length > maxParagraphs) return null;

  const lineOf = async (at: number): Promise<number> => {
    const box = await characterBox(node, at);
    return box ? Math.round((box.y - first.y) / (first.height + 0.5)) : 0;
  };
  const wraps = await mapAsync(ends, async (at, index) => (at - (ends[index - 1] ?? -1) > 1 ? lineOf(at - 1) : 0));
  const line = ends.length + wraps.reduce((sum, lines) => sum + lines, 0) + (await lineOf(offset)) - scrolled;
  const top = viewport.extents.y + (scrolled === 0 ? topMargin : 0);
  // Near the top the difference does not matter, and beyond the view neither.
  if (line <= 2 || line * (first.height - 1) > viewport.extents.height) return top + line * first.height;

  const { scale } = space.transform;
  const picture = await captureRegion(frame.cache, viewport.box);
  const pitch =
    picture &&
    linePitch(
      picture.bitmap,
      leadings.map((leading) => (first.height + leading) * scale),
    );
  return pitch && top + (line * pitch) / scale;
}

const characterBox = (node: Node, at: number): Promise<Rect<"toolkit"> | null> =>
  textExtents(node, at, at + 1, "screen");

/** Its last child holds the vertical scroll bar, which counts even while it is hidden. */
async function linesScrolled(editor: Node): Promise<number> {
  const parts = (await mapAsync(await editor.children(), (child) => child.children())).flat();
  const ranges = await mapAsync(parts, (part) => part.range());
  return ranges.findLast((range) => range !== null)?.value ?? 0;
}
