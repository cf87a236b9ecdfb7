import { filterAsync } from "../../base/async.js";
import type { Role } from "../../contract/roles.js";
import { boundingBox, centre, contains } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Element } from "../tree/element.js";
import { boxInWindow } from "../tree/in-view.js";

/** These float over the rest of their window, where an app draws them inside it. */
const floating = new Set<Role>(["dialog", "listbox", "menu"]);

/**
 * Those of some elements whose middle lies under an open menu, popover or dialog among them. A desktop that does not list
 * popups knows nothing of that, and none knows what a window draws over itself. Of two such, the later is on top.
 */
export async function underMenus(elements: readonly Element[]): Promise<Set<Element>> {
  const boxes = new Map(await Promise.all(elements.map(async (each) => [each, await boxInWindow(each)] as const)));
  const drawnInside = await filterAsync(
    elements,
    async (each) => !!each.parent && !each.space.popup && floating.has(await each.role()),
  );
  // A popup's own box may include its shadow, or be as large as its window.
  const popups = new Map<string, Rect<"layout">[]>();
  for (const [{ space, node }, box] of boxes) {
    if (space.popup && box && node.id !== space.popup.id)
      popups.set(space.popup.id, [...(popups.get(space.popup.id) ?? []), box]);
  }
  const covers = [
    ...drawnInside.map((cover) => ({
      box: boxes.get(cover),
      holds: (each: Element) => each.within(cover.node),
      spares: (each: Element) => each.frame.window !== cover.frame.window || cover.within(each.node),
    })),
    ...[...popups].map(([id, parts]) => ({
      box: boundingBox(parts),
      holds: ({ space }: Element) => space.popup?.id === id,
      spares: ({ parent }: Element) => !parent,
    })),
  ];
  return new Set(
    elements.filter((each) => {
      const box = boxes.get(each);
      const own = covers.findLastIndex(({ holds }) => holds(each));
      const above = each.space.popup && own < 0 ? [] : covers.slice(own + 1);
      return box && above.some((cover) => cover.box && contains(cover.box, centre(box)) && !cover.spares(each));
    }),
  );
}
