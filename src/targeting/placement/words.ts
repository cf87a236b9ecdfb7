import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import { controlRoles } from "../../contract/roles.js";
import { grow, intersect } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import { normalize } from "../tree/naming.js";
import { Element } from "../tree/element.js";
import { firefoxPixelRatio } from "../hit/page-hit-test.js";

/**
 * The same node with the box of some of its words, where its middle would be something else: in a text view, and in
 * Firefox, where a run of text belongs to its whole container.
 */
export async function narrowedTo(element: Element, words: string): Promise<Element> {
  const { frame, placer, parent, node, space, extents } = element;
  const inFirefox = space.document !== null && frame.toolkit === "firefox";
  const isTextView = (await element.role()) === "textbox" && (await node.states()).has("multiLine");
  const own = inFirefox || isTextView ? ((await node.text(limits.nodeCharacters)) ?? "") : "";
  const pattern = normalize(words)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replaceAll(" ", "\\s+");
  const found = new RegExp(pattern, "iu").exec(own);
  if (!found || !extents || (controlRoles.has(await element.role()) && !isTextView)) return element;

  // Qt and Firefox count UTF-16 units, and the others characters.
  const lengthOf = (text: string): number => (inFirefox || frame.toolkit === "qt" ? text.length : [...text].length);
  const start = lengthOf(own.slice(0, found.index));
  // Words that wrap have a box that is mostly not theirs, so the first of them stands for all.
  const end = start + lengthOf(found[0].replace(/\s.*/s, ""));
  const [box, whole, factor] = await Promise.all([
    textBox(element, start, end),
    node.extents("window"),
    inFirefox ? firefoxPixelRatio(element) : 1,
  ]);
  if (!box || !whole || !factor) {
    throw new TruepointError("no_bounds", `The app gives no place for the words ${JSON.stringify(words)}.`, {
      fix: "Read their place off a screenshot, and click that point.",
    });
  }
  const origin = { x: extents.x - whole.x, y: extents.y - whole.y };
  const narrowed = mapRect<"toolkit", "toolkit">({ origin, scale: 1 / factor }, box);
  // Its own box clips the words, which may be scrolled out of it.
  return new Element(
    frame,
    placer,
    parent,
    node,
    space,
    intersect(narrowed, grow(extents, isTextView ? 0 : 8)) ?? nowhere(words),
  );
}

function nowhere(words: string): never {
  throw new TruepointError("off_screen", `The words ${JSON.stringify(words)} are out of view.`, {
    fix: "Scroll to them first, or use the verb select-text.",
  });
}

/** Firefox answers its first such question about a page with nothing. */
async function textBox({ node, frame }: Element, start: number, end: number): Promise<Rect<"toolkit"> | null> {
  let box = null as Rect<"toolkit"> | null;
  const hasCome = async (): Promise<boolean> => (box = await node.textExtents(start, end, "window")) !== null;
  await frame.cache.services.progress.poll(hasCome, frame.toolkit === "firefox" ? node.peer.timeoutMs / 2 : 0);
  return box;
}
