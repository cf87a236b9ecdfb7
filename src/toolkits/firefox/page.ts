import { textExtents } from "../../accessibility/text.js";
import { reasonsThatHold } from "../../contract/reasons.js";
import { invert, mapPoint, mapRect, type Rect } from "../../geometry/spaces.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { isRedrawn } from "../../targeting/tree/redrawn.js";
import { isNativeControl, pageBase, pagesOf } from "../browser/base.js";
import { ownWords } from "../browser/own-words.js";
import { askFirefox, firefoxPixelRatio } from "./hit-test.js";
import { wakeDocument } from "./wake.js";

export const firefoxPage: Toolkit = {
  ...pageBase,
  name: "firefox-web",
  claimsSubtree: pagesOf("firefox"),

  keepsTextInContainers: true,
  looseText: ownWords,
  isOverlooked: isInShowingPicture,

  async placeSubtree({ frame, space }, start) {
    const node = await wakeDocument(start, frame.cache.services.progress);
    return { node, extents: await node.extents(space.coordinates), space: { ...space, document: node } };
  },
  textBox,

  askPage: (document, point) => askFirefox(document, mapPoint(invert(document.space.transform), point)),

  // Its hit test misses an overlay that has no role, so each of these has to be asked for.
  actions: (
    [
      { role: "button", names: ["press", "expand", "collapse"] },
      { role: "link", names: ["jump"] },
      { role: "checkbox", names: ["check", "uncheck"] },
      { role: "radio", names: ["select"] },
      { role: "tab", names: ["press", "switch"] },
      { role: "menuitem", names: ["press", "click"] },
    ] as const
  ).map((action) => ({ ...action, unless: "unseen_overlay" })),
  // An action sends no pointer events, and an element that only plays a control may listen for nothing else.
  actionDoubts: async (control) =>
    reasonsThatHold({ no_actuator: !(await isNativeControl(control)), redrawn: isRedrawn(control) }),
};

/** The first such question about a page is answered with nothing, and later ones in buffer pixels. */
async function textBox(element: Element, start: number, end: number): Promise<Rect<"toolkit"> | null> {
  const { node, frame } = element;
  let box = null as Rect<"toolkit"> | null;
  const hasCome = async (): Promise<boolean> => (box = await textExtents(node, start, end, "window")) !== null;
  const [ratio] = await Promise.all([
    firefoxPixelRatio(element),
    frame.cache.services.progress.poll(hasCome, node.peer.timeoutMs / 2),
  ]);
  return box && ratio ? mapRect<"toolkit", "toolkit">({ origin: { x: 0, y: 0 }, scale: 1 / ratio }, box) : null;
}

/** Nothing inside an `svg` that has a role of its own is ever said to show. */
async function isInShowingPicture({ node, lineage }: Element): Promise<boolean> {
  const states = await node.states();
  if (states.has("showing") || !states.has("visible")) return false;
  for (const { node: around } of lineage.slice(1)) {
    if ((await around.states()).has("showing")) return (await around.attributes()).tag === "svg";
  }
  return false;
}
