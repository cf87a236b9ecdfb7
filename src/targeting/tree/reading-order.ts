import { bottom } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Branch } from "./outline.js";

/** Boxes that overlap by no more than this, in layout units, are still one below the other. */
const overlap = 2;

function boxOf({ element, children }: Branch): Rect<"layout"> | null {
  return element.box ?? children.map(boxOf).find(Boolean) ?? null;
}

/**
 * Siblings from top to bottom, and each row of them from left to right. A toolkit lists them in the order in which it
 * draws them, which puts a header bar last. Those without a place, and popups, come after the others.
 */
export function inReadingOrder(siblings: readonly Branch[]): Branch[] {
  const placed = siblings.flatMap((branch) => {
    const { space, parent } = branch.element;
    const box = space.popup === parent?.space.popup && boxOf(branch);
    return box ? { branch, box } : [];
  });
  const rows: { end: number; members: typeof placed }[] = [];
  for (const member of placed.toSorted((a, b) => a.box.y - b.box.y)) {
    const row = rows.at(-1);
    if (row && member.box.y < row.end - overlap) {
      row.members.push(member);
      row.end = Math.min(row.end, bottom(member.box));
    } else rows.push({ end: bottom(member.box), members: [member] });
  }
  const ordered = rows.flatMap(({ members }) => members.sort((a, b) => a.box.x - b.box.x).map(({ branch }) => branch));
  return [...new Set([...ordered, ...siblings])];
}
