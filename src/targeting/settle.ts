import { changeLogOf } from "../accessibility/change-log.js";
import { controlRoles } from "../contract/roles.js";
import { isSolid } from "../desktops/scene.js";
import { encloses, grow, intersect } from "../geometry/rect.js";
import { mapRect } from "../geometry/spaces.js";
import type { Frame } from "./bind.js";
import { noteWalk, rootOf } from "./bulk.js";
import { paddingsAround } from "./drift.js";
import { findPadding, type Member } from "./find-padding.js";
import { type Glance, glance } from "./glance.js";
import { controlAround } from "./hit-test.js";
import { place } from "./place.js";
import type { Placed } from "./placed.js";
import { Walk } from "./walk.js";

/** Each settled padding narrows the search for those inside it. */
const mostRounds = 6;
/** How long a doubtful answer of the pixels stands, or their having none. The picture may have been a frame behind. */
const doubtfulMs = 2000;
const trustedMs = 30_000;

/** Whether the pixels have yet to be asked where a node is. */
export function isUnsettled({ box, space, frame }: Placed): boolean {
  const { x, y, key } = space.drift;
  return box !== null && (x.most > x.least || y.most > y.least) && !frame.sight.senses.memory.paddings.has(key);
}

/** Reads a whole window, with GTK 4's drift settled against the screen wherever that shows it. */
export function settledWalk(frame: Frame): Promise<Walk> {
  const { sight, window } = frame;
  return sight.once(`walk ${window.id}`, async () => {
    const { mark } = changeLogOf(frame.node.peer);
    const root = await rootOf(frame);
    let tree = await Walk.of(await place(frame, root), mark);
    await noteWalk(frame, tree);
    if (!window.visible || window.moving || sight.scene.placeless) return tree;
    for (let round = 0; round < mostRounds && (await settle(tree)); round++)
      tree = await Walk.of(await place(frame, root), mark);
    if (sight.outdated) return tree;
    for (const key of new Set(tree.nodes.filter(isUnsettled).map(keyOf))) {
      sight.senses.memory.paddings.set(key, null, { maxAge: doubtfulMs });
    }
    return tree;
  });
}

const keyOf = ({ space }: Placed): string => space.drift.key;

/** Remembers each padding that the pixels decide, and says whether there was any. */
async function settle(tree: Walk): Promise<boolean> {
  const groups = new Map<string, Placed[]>();
  for (const placed of tree.nodes.filter(isUnsettled)) {
    if (!groups.get(keyOf(placed))?.push(placed)) groups.set(keyOf(placed), [placed]);
  }
  const popups = tree.nodes.filter(({ node, space }) => space.popup?.id === node.id);
  const settled: string[] = [];

  for (const [key, group] of groups) {
    if (!(await isWorthPicture(group))) continue;
    const [{ frame, space }] = group as [Placed];
    const { sight } = frame;
    // A drift inside one that was just settled gets a narrower range in the next round.
    if (settled.some((outer) => key.startsWith(`${outer}/`))) continue;
    const popup = popups.find(({ node }) => node.id === space.popup?.id);
    const picture = await glance(sight, grow(popup?.box ?? frame.window.content, 1));
    const padding =
      picture && findPadding(picture, space.drift, space.transform.scale, await membersOf(group, picture, popups));
    if (!padding) continue;
    const { paddings } = sight.senses.memory;
    const around = paddingsAround(space.drift, padding).filter(([outer]) => groups.has(outer) && !paddings.get(outer));
    for (const [each, sum] of [[key, padding] as const, ...around]) {
      paddings.set(each, sum, { maxAge: padding.likely ? trustedMs : doubtfulMs });
      settled.push(each);
    }
  }
  return settled.length > 0;
}

/** Nearly every button pads its own label, and where that lies decides no click. */
async function isWorthPicture(group: Placed[]): Promise<boolean> {
  for (const placed of group) {
    const { box, space, frame } = placed;
    if (!box || !(space.popup || intersect(box, frame.window.content))) continue;
    const control = await controlAround(placed);
    if (!control || control === placed || !controlRoles.has(await control.role())) return true;
  }
  return false;
}

/** Only what is wholly in sight is evidence. */
async function membersOf(group: Placed[], picture: Glance, popups: Placed[]): Promise<Member[]> {
  const members = group.map(async (placed): Promise<Member[]> => {
    const { box, space, frame } = placed;
    const shown = await placed.shownBox();
    if (!box || !shown || !encloses(grow(shown, 1), box) || space.margin > 0) return [];
    const { surfaces } = frame.sight.scene;
    const above = surfaces.slice(0, surfaces.indexOf(space.surface)).filter(isSolid);
    const covers = [
      ...above.map(({ bounds }) => bounds),
      ...(space.popup ? [] : popups.flatMap((each) => each.box ?? [])),
    ];
    if (covers.some((cover) => intersect(cover, box))) return [];
    return [{ role: await placed.role(), box: mapRect(picture.transform, box) }];
  });
  return (await Promise.all(members)).flat();
}
