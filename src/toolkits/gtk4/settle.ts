import { changeLogOf } from "../../accessibility/change-log.js";
import { controlRoles } from "../../contract/roles.js";
import { isSolid } from "../../desktops/scene.js";
import { encloses, grow, intersect } from "../../geometry/rect.js";
import { mapRect } from "../../geometry/spaces.js";
import type { Frame } from "../../targeting/binding/bind.js";
import { noteWalk, rootOf } from "../../targeting/bulk.js";
import { paddingsAround } from "./drift.js";
import { findPadding, type Member } from "./find-padding.js";
import { type RegionCapture, captureRegion } from "../../targeting/placement/capture-region.js";
import { controlAround } from "../../targeting/hit/hit-test.js";
import { place } from "../../targeting/placement/place.js";
import type { Element } from "../../targeting/tree/element.js";
import { Walk } from "../../targeting/tree/walk.js";

/** Each settled padding narrows the search for those inside it. */
const maxRounds = 6;
/** How long a doubtful answer of the pixels stands, or their having none. The picture may have been a frame behind. */
const doubtfulMs = 2000;
const trustedMs = 30_000;

/** Whether the pixels have yet to be asked where a node is. */
export function isUnsettled({ box, space, frame }: Element): boolean {
  const { x, y, key } = space.drift;
  return box !== null && (x.most > x.least || y.most > y.least) && !frame.cache.services.memory.paddings.has(key);
}

/** Reads a whole window, with GTK 4's drift settled against the screen wherever that shows it. */
export function readWindow(frame: Frame): Promise<Walk> {
  const { cache, window } = frame;
  return cache.once(`walk ${window.id}`, async () => {
    const { mark } = changeLogOf(frame.node.peer);
    const root = await rootOf(frame);
    let tree = await Walk.of(await place(frame, root), mark);
    await noteWalk(frame, tree);
    if (!window.visible || window.moving || cache.scene.placeless) return tree;
    for (let round = 0; round < maxRounds && (await settle(tree)); round++)
      tree = await Walk.of(await place(frame, root), mark);
    if (cache.outdated) return tree;
    for (const key of new Set(tree.nodes.filter(isUnsettled).map(keyOf))) {
      cache.services.memory.paddings.set(key, null, { maxAge: doubtfulMs });
    }
    return tree;
  });
}

const keyOf = ({ space }: Element): string => space.drift.key;

/** Remembers each padding that the pixels decide, and says whether there was any. */
async function settle(tree: Walk): Promise<boolean> {
  const groups = new Map<string, Element[]>();
  for (const element of tree.nodes.filter(isUnsettled)) {
    if (!groups.get(keyOf(element))?.push(element)) groups.set(keyOf(element), [element]);
  }
  const popups = tree.nodes.filter(({ node, space }) => space.popup?.id === node.id);
  const settled: string[] = [];

  for (const [key, group] of groups) {
    if (!(await isWorthPicture(group))) continue;
    const [{ frame, space }] = group as [Element];
    const { cache } = frame;
    // A drift inside one that was just settled gets a narrower range in the next round.
    if (settled.some((outer) => key.startsWith(`${outer}/`))) continue;
    const popup = popups.find(({ node }) => node.id === space.popup?.id);
    const picture = await captureRegion(cache, grow(popup?.box ?? frame.window.content, 1));
    const padding =
      picture && findPadding(picture, space.drift, space.transform.scale, await membersOf(group, picture, popups));
    if (!padding) continue;
    const { paddings } = cache.services.memory;
    const around = paddingsAround(space.drift, padding).filter(([outer]) => groups.has(outer) && !paddings.get(outer));
    for (const [each, sum] of [[key, padding] as const, ...around]) {
      paddings.set(each, sum, { maxAge: padding.likely ? trustedMs : doubtfulMs });
      settled.push(each);
    }
  }
  return settled.length > 0;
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
