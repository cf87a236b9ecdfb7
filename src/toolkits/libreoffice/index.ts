import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import { listRoles } from "../../contract/roles.js";
import { mapPoint } from "../../geometry/spaces.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { batched } from "../../targeting/tree/event-timing.js";
import { edgeTolerance } from "../gtk3/geometry.js";
import { gtk3 } from "../gtk3/index.js";
import { comboBoxes } from "./combo-boxes.js";

/** LibreOffice draws its own widgets inside a GTK 3 window, with some of GTK's among them. Measured on 26.8. */
export const libreOffice: Toolkit = {
  ...gtk3,
  // It updates its toolbars on a timer.
  eventTiming: batched,
  // A toolbar's toggle may show its new state only 700 ms after the click.
  reactionMs: async (element) =>
    (await element.node.role()) === atspiRole.toggleButton ? 850 : gtk3.reactionMs(element),
  name: "libreoffice",
  claimsApp: () => false,
  claimsSubtree: async (_node, outer, app) => outer === "gtk3" && app.name === "soffice",
  ...comboBoxes,
  placeChildren,
  // Its own widgets were not measured. GTK 3 takes over again at a control that is GTK's.
  actions: [],
  laterOnTop: "none",
  // A sheet has hundreds of empty cells in view, and none of them is a check box.
  isCheckCell: async () => false,
  // A slide's "Click to add Text" becomes real text if its box gets the focus in any other way.
  async needsClickForFocus({ node, lineage }) {
    if (!(await node.states()).has("editable")) return false;
    return (await mapAsync(lineage, (each) => each.node.role())).includes(atspiRole.documentPresentation);
  },
};

async function placeChildren(parent: Element, nodes: Node[]): Promise<Element[]> {
  return filterAsync(await placeAll(parent, nodes), async (child) => !(await isSecondMenuBar(child)));
}

/** It has no height, and its items claim to lie over the toolbar. */
async function isSecondMenuBar(element: Element): Promise<boolean> {
  return !element.box && (await element.role()) === "menubar";
}

/** The cells of GTK's own tables do not name their toolkit. */
async function isInGtkTable({ lineage }: Element): Promise<boolean> {
  const [table] = await filterAsync(lineage.slice(0, 2), async (each) => listRoles.has(await each.role()));
  return table !== undefined && (await table.node.attributes()).toolkit === "gtk";
}

async function placeAll(parent: Element, nodes: Node[]): Promise<Element[]> {
  const { space, extents: frame } = parent.lineage.at(-1) as Element;
  if (parent.space.popup || !frame || (frame.x === 0 && frame.y === 0) || (await isInGtkTable(parent)))
    return gtk3.placeChildren(parent, nodes);

  // Its own widgets count from the corner of the window manager's title bar, and GTK's from inside that.
  const ownSpace = { ...space, transform: { ...space.transform, origin: mapPoint(space.transform, frame) } };
  return Promise.all(
    nodes.map(async (node) => {
      const [extents, { toolkit }] = await Promise.all([node.extents("window"), node.attributes()]);
      return parent.child(node, toolkit === "gtk" ? space : ownSpace, extents, {
        tolerance: await edgeTolerance(parent, node, extents),
      });
    }),
  );
}
