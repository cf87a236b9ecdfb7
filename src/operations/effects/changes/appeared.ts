import type { Note } from "../../../accessibility/recording.js";
import { mapAsync } from "../../../base/async.js";
import type { Role } from "../../../contract/roles.js";
import type { Element } from "../../../targeting/tree/element.js";
import { isPassword } from "../../../targeting/tree/naming.js";
import type { Context } from "../../context.js";
import { type Finding, ranks } from "./finding.js";
import { describeItem, isOnScreen, type Item, type Reader, wordsOf } from "./shown.js";
import { type Gone, lookOf } from "./went.js";

const overRoles = new Set<Role>(["dialog", "alert", "menu"]);

/** What has appeared in one container or one popup is one change. */
export async function appearedGroups(reader: Reader, came: readonly [Element, Note][]): Promise<Item[][]> {
  const ids = new Set(came.map(([{ node }]) => node.id));
  const families = new Map<string, Element[]>();
  for (const [element, note] of came) {
    const { parent, space } = element;
    if (!parent || parent.lineage.some(({ node }) => ids.has(node.id)) || (await isPassword(parent))) continue;
    if (note.inRestless && !overRoles.has(await element.role())) continue;
    const key = space.popup && !parent.space.popup ? space.popup.id : parent.node.id;
    families.set(key, [...(families.get(key) ?? []), element]);
  }
  const groups = await mapAsync([...families.values()], (roots) => reader.shownIn(roots.toSorted(topFirst)));
  return groups.filter(({ length }) => length > 0);
}

const topFirst = ({ box: a }: Element, { box: b }: Element): number => (a && b ? a.y - b.y || a.x - b.x : 0);

/** What was only built anew has neither come nor gone. */
export async function withoutRedrawn(groups: Item[][], gone: Gone[]): Promise<{ fresh: Item[][]; lost: Gone[] }> {
  const looksOf = async (item: Item): Promise<string[]> => {
    const { node } = item.element;
    const [role, name, states, words] = await Promise.all([node.role(), node.name(), node.states(), wordsOf(item)]);
    return words ? [lookOf(role, item.words ?? name, states)] : [];
  };
  const looks = await mapAsync(groups, async (group) => (await mapAsync(group, looksOf)).flat());
  const [were, are] = [new Set(gone.flatMap((each) => each.looks)), new Set(looks.flat())];
  const isOld = (own: string[] = []): boolean => own.length > 0 && own.every((look) => were.has(look));
  const names = new Set(await mapAsync(groups.flat(), wordsOf));
  // What cannot be named has been replaced, if anything came.
  const isReplaced = ({ element: { name }, looks: [look = ""] }: Gone): boolean =>
    name === "" ? groups.length > 0 : are.has(look) || names.has(name);
  return { fresh: groups.filter((_, at) => !isOld(looks[at])), lost: gone.filter((each) => !isReplaced(each)) };
}

export async function appearedFinding(context: Context, reader: Reader, group: Item[]): Promise<Finding> {
  const [first, ...rest] = group as [Item, ...Item[]];
  const { element } = first;
  const isOver = element.space.popup !== null || overRoles.has(await element.role());
  return {
    rank: isOver ? ranks.over : (await isOnScreen(context, element)) ? ranks.appeared : ranks.offScreen,
    evidence: { kind: "existence", detail: "something appeared" },
    describe: async () => ({
      kind: "appeared",
      element: await describeItem(context, first),
      ...(await reader.describe(rest)),
    }),
  };
}
