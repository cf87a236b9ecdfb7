import { quirks } from "../accessibility/quirks.js";
import { atspiRole } from "../accessibility/roles.js";
import { controlRoles, rowRoles } from "../contract/roles.js";
import { area, contains, intersect } from "../geometry/rect.js";
import { reach, worst } from "../geometry/slack.js";
import type { Point } from "../geometry/spaces.js";
import { cellAt } from "./cells-in-view.js";
import { those } from "./naming.js";
import type { Placed } from "./placed.js";

export interface Hit {
  /** The innermost node at the point. */
  readonly leaf: Placed;
  /** The innermost control or row around the leaf, or the leaf itself if it is one. */
  readonly control: Placed | null;
  /** Something else may lie over it. */
  readonly contested: boolean;
  /** The part of a Qt check box that its box leaves out may lie over it. */
  readonly nearQtMark: boolean;
}

export async function controlAround(leaf: Placed): Promise<Placed | null> {
  const lineage = leaf.lineage.filter(({ space }) => space.popup === leaf.space.popup);
  const roles = await Promise.all(lineage.map((placed) => placed.role()));
  const index = roles.findIndex((role) => controlRoles.has(role) || rowRoles.has(role) || role === "canvas");
  // A tab is the parent of its page in GTK 3, but not around it.
  return roles[index] === "tab" && !encloses(lineage[index], leaf) ? null : (lineage[index] ?? null);
}

function encloses(outer: Placed | undefined, inner: Placed): boolean {
  return Boolean(outer?.box && inner.box && contains(reach(outer.box, outer.slack), inner.box));
}

/** What the boxes say is at a point. It descends only where the point can be, and tells `meet` of each page on its way. */
export async function hitTest(
  placed: Placed,
  point: Point<"layout">,
  meet: (document: Placed) => void,
): Promise<Hit | null> {
  if (placed.node === placed.space.document) meet(placed);
  const children = await ((await placed.unlisted()) ? cellAt(placed, point) : placed.children());
  const possible = await Promise.all(children.map((child) => mayHold(child, point)));
  const candidates = children.filter((_, index) => possible[index]);
  const hits = await Promise.all(candidates.map((child) => hitTest(child, point, meet)));

  const found = hits.filter((hit) => hit !== null);
  const best = topmost(found, quirks[placed.frame.toolkit].laterOnTop);
  if (!best) {
    const inside = placed.box && contains(placed.box, point);
    return inside ? { leaf: placed, control: await controlAround(placed), contested: false, nearQtMark: false } : null;
  }
  const chosen = candidates[hits.indexOf(best)] as Placed;
  const after = (siblings: Placed[]): Placed[] => siblings.slice(siblings.indexOf(chosen) + 1);
  const later = after(candidates);
  const marks = await qtMarksAmong(after(children));
  const contested = quirks[placed.frame.toolkit].laterOnTop
    ? later.some(({ box, slack }) => box && worst(slack) > 0 && contains(reach(box, slack), point)) ||
      marks.some(({ box }) => box && chosen.box && intersect(box, chosen.box))
    : found.some((hit) => hit !== best && mayCover(hit, best, later));
  return { ...best, contested: best.contested || contested, nearQtMark: best.nearQtMark || marks.length > 0 };
}

/**
 * Qt gives a check box or radio button the box of its mark and text, but the whole widget keeps clicks from what is
 * beneath. Nothing says how far that reaches, so one that comes after a sibling may cover any of it.
 */
function qtMarksAmong(siblings: Placed[]): Promise<Placed[]> {
  return those(
    siblings.filter(({ frame }) => frame.toolkit === "qt"),
    async (sibling) => {
      const [role, states] = await Promise.all([sibling.role(), sibling.node.states()]);
      return (role === "checkbox" || role === "radio") && states.has("showing");
    },
  );
}

async function mayHold(placed: Placed, point: Point<"layout">): Promise<boolean> {
  const { box, slack, node } = placed;
  const near = !box || contains(reach(box, slack), point);
  if (!near && !(placed.frame.toolkit === "gtk3" && (await node.role()) === atspiRole.pageTab)) return false;
  // What is not entered for its states is rare in a page, so asking now for what comes next spares round trips.
  const entering = placed.space.document && Promise.all([node.childCount(), node.role()]);
  const [states, hiddenPage] = await Promise.all([node.states(), isHiddenPage(placed), entering]);
  return states.has("showing") && !hiddenPage;
}

/**
 * A page of a GTK 4 stack that was once shown keeps its box and goes on saying that it shows, but has lost its child.
 * An empty widget that does cover its siblings differs in having the Action interface, as every widget has.
 */
async function isHiddenPage(placed: Placed): Promise<boolean> {
  const { frame, node } = placed;
  if (frame.toolkit !== "gtk4" || (await node.childCount()) > 0) return false;
  return (await placed.role()) === "group" && !(await node.has("Action"));
}

function topmost(hits: Hit[], laterOnTop: boolean): Hit | undefined {
  if (laterOnTop) return hits.at(-1);
  const size = ({ control }: Hit): number => (control?.box ? area(control.box) : Number.MAX_VALUE);
  return hits.toReversed().toSorted((a, b) => size(a) - size(b))[0];
}

/** Chromium's interface is full of empty views that lie over its buttons and let clicks through. */
function mayCover(rival: Hit, best: Hit, later: Placed[]): boolean {
  if (rival.control && rival.control !== best.control) return true;
  return rival.leaf.frame.toolkit !== "chromium" && later.some(({ node }) => rival.leaf.within(node));
}
