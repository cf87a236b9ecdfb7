import { embedded } from "../../accessibility/node.js";
import { limits } from "../../contract/limits.js";
import { bottom, centre } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { boxOfText } from "../../targeting/placement/words.js";
import type { Element } from "../../targeting/tree/element.js";

/** Two lines of the smallest text that is in use, in layout units. */
const twoLines = 22;
/** What wraps reaches from the start of one line to the end of another, and so across much of its block. */
const leastShare = 0.4;
/** Few enough to be on one line in a script that has no spaces. */
const sample = { first: /[^\s\ufffc]{1,4}/u, last: /[^\s\ufffc]{1,4}(?=[\s\ufffc]*$)/u };

/** The box of a link or a run of text that wraps is mostly that of other words. These are its first and last letters. */
export async function endsOfWrappedText(element: Element): Promise<Rect<"toolkit">[] | null> {
  const { box, parent, node } = element;
  if (!box || box.height < twoLines || box.width < leastShare * (parent?.box?.width ?? 0)) return null;
  if (!["link", "label"].includes(await element.role()) || (await element.toolkit.isBlock(element))) return null;
  const own = (await node.text(limits.textBytes)) ?? "";
  if (own === embedded) {
    const [only] = await element.children();
    return only ? endsOfWrappedText(only) : null;
  }
  const [first, last] = await Promise.all(
    [sample.first.exec(own), sample.last.exec(own)].map(
      async (found) => found && boxOfText(element, own, found.index, found[0]),
    ),
  );
  return first && last && centre(last).y > bottom(first) ? [first, last] : null;
}
