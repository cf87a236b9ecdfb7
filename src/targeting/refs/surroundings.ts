import { hash } from "node:crypto";
import { embedded } from "../../accessibility/node.js";
import { filterAsync } from "../../base/async.js";
import { perObject } from "../../base/memo.js";
import { controlRoles, type Role, rowRoles } from "../../contract/roles.js";
import { textWithout, valueOf } from "../tree/content.js";
import { isPresent } from "../tree/descent.js";
import type { Element } from "../tree/element.js";
import { nameOf } from "../tree/naming.js";

/** The words around a control are looked for in a part of the tree no larger than this. */
export const maxAround = 200;
/** How much of each text counts. */
const maxCharacters = 256;

const wholeRows = new Set<Role>(["listitem", "row", "treeitem"]);
const fields = new Set<Role>(["textbox", "combobox", "spinbutton"]);

export const digest = (parts: unknown): string => hash("sha1", JSON.stringify(parts), "base64");

/** What tells a control from its like: a Delete button beside "Alice" is not the one beside "Bob". */
export interface Surroundings {
  /** Whether the words are those of its row in a list or table. */
  readonly inRow: boolean;
  /** Digests, in the order of the tree. */
  readonly words: readonly string[];
}

/** A row that unfolds, or fills in late, gains words after those that it had. */
export function areSame(a: Surroundings, b: Surroundings): boolean {
  return a.inRow === b.inRow && a.words.slice(0, b.words.length).every((word, at) => word === b.words[at]);
}

const wordsOfRowOnce = perObject(wordsOfRow);
const wordsOfBoxOnce = perObject((box: Element) => wordsOfBox(box, maxAround));

/** Its ancestors, as far as they can say where it is. A window's title changes with its content. */
export const ancestorsOfControl = ({ lineage, space }: Element): Element[] =>
  lineage.slice(1, -1).filter((each) => each.space.document === space.document);

/** The rows and cells of its lineage, the innermost first. */
export const rowsAround = perObject(async (element: Element): Promise<Element[]> => {
  const [role, outer] = await Promise.all([element.role(), element.parent ? rowsAround(element.parent) : []]);
  return rowRoles.has(role) ? [element, ...outer] : outer;
});

/** Null outside a row, and in one that is too large to be an item, as in a table that lays out a page. */
export async function rowSurroundings(element: Element): Promise<Surroundings | null> {
  const around = await rowsAround(element);
  if (around.length === 0) return null;
  const [row] = await filterAsync([element, ...ancestorsOfControl(element)], async (each) =>
    wholeRows.has(await each.role()),
  );
  const words = row && (await wordsOfRowOnce(row));
  return words ? { inRow: true, words } : null;
}

/** The words of the nearest ancestor that has any. Null if that has more than `maxNodes` nodes. */
export async function boxSurroundings(element: Element, maxNodes: number): Promise<Surroundings | null> {
  for (const ancestor of ancestorsOfControl(element)) {
    // The field of a drop-down goes by that, whatever is said beside the two.
    const name = fields.has(await ancestor.role()) && (await nameOf(ancestor));
    if (name) return { inRow: false, words: [digest(name)] };
    const words = await (maxNodes === maxAround ? wordsOfBoxOnce(ancestor) : wordsOfBox(ancestor, maxNodes));
    if (words === null) return null;
    if (words) return { inRow: false, words: [digest(words)] };
  }
  return { inRow: false, words: [digest("")] };
}

/** Buttons come and go with the pointer, and fields with what is typed, so a field counts only if nothing else does. */
async function wordsOfRow(row: Element): Promise<string[] | null> {
  const inside = await descendantsOf(row, maxAround, (role) => !wholeRows.has(role));
  if (!inside) return null;
  const said = await Promise.all(
    [row, ...inside].map(async (each) => {
      const role = await each.role();
      const isControl = controlRoles.has(role) && role !== "link";
      if (isControl || (each !== row && wholeRows.has(role)) || role === "progressbar") return "";
      const own = (await each.node.text(maxCharacters))?.replaceAll(embedded, "").trim();
      if (each === row && own && (await repeatsField(own, inside))) return "";
      return own || ((await each.node.childCount()) === 0 ? each.name() : "");
    }),
  );
  const values = async (): Promise<unknown[]> =>
    Promise.all(
      (await filterAsync(inside, async (each) => fields.has(await each.role()))).map((each) => valueOf(each)),
    );
  return (said.some(Boolean) ? said.filter(Boolean) : await values()).map(digest);
}

/** A row of settings may give the text of the field in it as its own. */
async function repeatsField(text: string, inside: Element[]): Promise<boolean> {
  const holders = await filterAsync(inside, async (each) => (await each.role()) === "textbox");
  const texts = await Promise.all(holders.map(({ node }) => node.text(maxCharacters)));
  return texts.some((each) => each?.trim() === text);
}

/** Words that are beside other controls belong to those. */
async function wordsOfBox(box: Element, maxNodes: number): Promise<string | null> {
  const inside = await descendantsOf(box, maxNodes, () => true);
  if (!inside) return null;
  const controls = await filterAsync(inside, async (each) => controlRoles.has(await each.role()));
  return textWithout(box, new Set(controls.flatMap(({ lineage }) => lineage)));
}

/** What shows inside a node, in the order of the tree, without the insides of controls. Null if it is too much. */
async function descendantsOf(
  top: Element,
  maxNodes: number,
  enters: (role: Role) => boolean,
): Promise<Element[] | null> {
  let room = maxNodes;
  async function below(element: Element): Promise<Element[]> {
    const count = await element.node.childCount();
    room -= count < 0 ? Infinity : count;
    if (room < 0 || count === 0) return [];
    const inner = (await filterAsync(await element.children(), isPresent)).map(async (child) => {
      const role = await child.role();
      const isLeaf = (controlRoles.has(role) && role !== "link") || !enters(role);
      return [child, ...(isLeaf ? [] : await below(child))];
    });
    return (await Promise.all(inner)).flat();
  }
  const all = await below(top);
  return room < 0 ? null : all;
}
