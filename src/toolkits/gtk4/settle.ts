import { controlRoles } from "../../contract/roles.js";
import { isSolid } from "../../desktops/scene.js";
import { encloses, grow, intersect, sameSize } from "../../geometry/rect.js";
import { mapRect } from "../../geometry/spaces.js";
import { controlAround } from "../../targeting/hit/hit-test.js";
import { captureRegion, type RegionCapture } from "../../targeting/placement/capture-region.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { paddingsAround } from "./drift.js";
import { findPadding, type Member, movesByItsSize } from "./find-padding.js";
import { paddingsOf } from "./paddings.js";

/** Each settled padding narrows the search for those inside it. */
const maxRounds = 6;

/** Whether the pixels have yet to be asked where a node is. */
export function isUnsettled(element: Element): boolean {
  const { box, space } = element;
  const { x, y, key } = space.drift;
  return box !== null && (x.most > x.least || y.most > y.least) && !paddingsOf(element).has(key);
}

/** Settles a window's drift against the screen, wherever that shows it. */
export const settlePaddings: Toolkit["measure"] = async (first, readAgain) => {
  let elements = first;
  for (let round = 0; round < maxRounds && (await settle(elements)); round++) elements = await readAgain();
  if (elements[0]?.frame.cache.outdated) return;
  const unseen = elements.filter(isUnsettled);
  for (const element of unseen) paddingsOf(element).noteUnseen(keyOf(element));
  if (unseen.some((element) => paddingsOf(element).get(keyOf(element)))) await readAgain();
};

const keyOf = ({ space }: Element): string => space.drift.key;

/** Remembers each padding that the pixels decide, and says whether there was any. */
async function settle(elements: readonly Element[]): Promise<boolean> {
  const groups = new Map<string, Element[]>();
  for (const element of elements.filter(isUnsettled)) {
    if (!groups.get(keyOf(element))?.push(element)) groups.set(keyOf(element), [element]);
  }
  const popups = elements.filter(({ node, space }) => space.popup?.id === node.id);
  const settled: string[] = [];

  for (const [key, group] of groups) {
    if (!(await isWorthPicture(group))) continue;
    const [first] = group as [Element];
    const { frame, space } = first;
    const { cache } = frame;
    // A drift inside one that was just settled gets a narrower range in the next round.
    if (settled.some((outer) => key.startsWith(`${outer}/`))) continue;
    const popup = popups.find(({ node }) => node.id === space.popup?.id);
    const picture = await captureRegion(cache, grow(popup?.box ?? frame.window.content, 1));
    const padding =
      picture && findPadding(picture, space.drift, space.transform.scale, await membersOf(group, picture, popups));
    // A cell's label is the only one of its drift, and fits the next row's label as well.
    const isOff = ({ box }: Element): boolean =>
      Boolean(padding && box && movesByItsSize(padding, space.drift, space.transform.scale, box));
    if (!padding || first.lineage.some((each) => keyOf(each) !== key && hasLike(each, groups) && isOff(each))) continue;
    const paddings = paddingsOf(first);
    const around = paddingsAround(space.drift, padding).filter(([outer]) => groups.has(outer) && !paddings.get(outer));
    for (const [each, sum] of [[key, padding] as const, ...around]) {
      paddings.noteSeen(each, { ...sum, likely: padding.likely });
      settled.push(each);
    }
  }
  return settled.length > 0;
}

function hasLike(element: Element, groups: ReadonlyMap<string, Element[]>): boolean {
  const { box: own } = element;
  return (groups.get(keyOf(element)) ?? []).some(({ box }) => box && own && box !== own && sameSize(box, own, 1));
}

/** Nearly every button pads its own label, and where that lies decides no click. */
async function isWorthPicture(group: Element[]): Promise<boolean> {
  for (const element of group) {
    const { box, space, frame } = element;
    if (!box || !(space.popup || intersect(box, frame.window.content))) continue;
    const control = await controlAround(element);
    if (!control || control === element || !controlRoles.has(await control.role())) return true;
  }
  return false;
}

/** Only what is wholly in sight is evidence. */
async function membersOf(group: Element[], picture: RegionCapture, popups: Element[]): Promise<Member[]> {
  const members = group.map(async (element): Promise<Member[]> => {
    const { box, space, frame } = element;
    const shown = await element.shownBox();
    if (!box || !shown || !encloses(grow(shown, 1), box) || space.margin > 0) return [];
    const { surfaces } = frame.cache.scene;
    const above = surfaces.slice(0, surfaces.indexOf(space.surface)).filter(isSolid);
    const covers = [
      ...above.map(({ bounds }) => bounds),
      ...(space.popup ? [] : popups.flatMap((each) => each.box ?? [])),
    ];
    if (covers.some((cover) => intersect(cover, box))) return [];
    return [{ role: await element.role(), box: mapRect(picture.transform, box) }];
  });
  return (await Promise.all(members)).flat();
}
