import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { type DateKind, dateKinds } from "../../contract/dates.js";
import { type Calibration, overlayAtAnyScale } from "../../targeting/placement/calibrate.js";
import { byInnerBoxes, byWholeFrame, type FrameGeometry } from "../../targeting/placement/fit-frame.js";
import { innerBoxes } from "../../targeting/placement/inner-boxes.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { rowsOf } from "../../targeting/tree/rows.js";
import { fallBack } from "../generic/geometry.js";
import { generic } from "../generic/index.js";
import { openWebPopovers } from "./popovers.js";
import { endsOfWrappedText } from "./wrapped-text.js";

/** What the interfaces of browsers share. A browser's interface and its pages are built by different code. */
export const browserBase: Toolkit = {
  ...generic,
  hostsPages: true,
  openPagePopups: openWebPopovers,
  calibrate: async (frame) =>
    byWholeFrame(frame) ?? (await byInnerBoxes(frame)) ?? (await atAnyScale(frame)) ?? fallBack(frame),
  roundCorners: true,
  // A browser's action moves the focus as a click does.
  actionDoubts: async () => [],
  actionDelayMs: 0,
};

/** A browser's flags and text scaling allow any scale. */
async function atAnyScale({ node, extents, window }: FrameGeometry): Promise<Calibration | null> {
  const inner = await innerBoxes(node, "window");
  return (
    overlayAtAnyScale([extents], [window.buffer]) ??
    overlayAtAnyScale([...inner.toReversed(), extents], [window.content])
  );
}

/** What web pages share, in any browser. A page's own hit test knows its round corners. */
export const pageBase: Toolkit = {
  ...generic,
  role: async (element) => ((await dateKind(element)) ? "textbox" : publicRole(await element.node.role())),
  dateKind,
  // A field that is only read-only may lack the enabled state. One that is disabled takes no focus.
  isEnabled: ({ node }) =>
    node.states().then((states) => states.enabled || (states.has("readOnly") && states.has("focusable"))),
  solidParts: endsOfWrappedText,
  id: async ({ node }) => (await node.attributes()).id ?? "",
  // A virtual list promises more rows, by `aria-rowcount` or `aria-setsize`, than it has.
  async hasRowsOutOfView(list) {
    const rows = await rowsOf(list);
    const [own, first] = await Promise.all([list.node.attributes(), rows[0]?.node.attributes()]);
    const promised = Number(own.rowcount ?? first?.setsize ?? 0);
    return promised === -1 || promised > rows.length;
  },
  isBlock: async ({ node, space }) =>
    space.document === node || ((await node.attributes()).display ?? "inline") !== "inline",
  actionDelayMs: 0,
};

/** A time field may be a mere panel. A browser that lacks some kind of date shows an ordinary text field for it. */
async function dateKind({ node }: Element): Promise<DateKind | null> {
  const role = await node.role();
  if (role !== atspiRole.dateEditor && (publicRole(role) !== "group" || !(await node.states()).has("editable")))
    return null;
  const type = (await node.attributes())["text-input-type"];
  return dateKinds.find((kind) => kind === type) ?? null;
}

/** For `claimsSubtree`: a web document inside the interface of the browser with that name. */
export function pagesOf(browser: string): Toolkit["claimsSubtree"] {
  return async (node, outer) => outer === browser && (await node.role()) === atspiRole.documentWeb;
}

const nativeTags = new Set(["a", "button", "input", "summary"]);

/** Whether it is one of HTML's own controls, and not an element that a script makes play one. */
export async function isNativeControl({ node }: Element): Promise<boolean> {
  return nativeTags.has((await node.attributes()).tag ?? "");
}
