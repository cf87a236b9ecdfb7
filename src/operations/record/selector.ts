import { isDeepStrictEqual } from "node:util";
import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import { parseTarget, type Query } from "../../contract/target.js";
import { searchScreenFirst } from "../../targeting/query/screen-first.js";
import { search } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { isShown, nameOf, roleOf } from "../../targeting/tree/naming.js";

export interface Named {
  readonly target: string;
  /** It is told from its twins only by its place among them. */
  readonly counted: boolean;
}

const maxName = 200;
/** Each is a search of the window. */
const maxAncestors = 4;

/**
 * A selector that means this element and no other, and holds nothing that lasts only as long as its app runs. Each
 * candidate is tried by the search that an act would make. `written` is the caller's own, which comes first.
 */
export async function selectorFor(element: Element, scope: Scope, written?: string): Promise<Named | null> {
  const own = await stepFor(element);
  const ancestors = await filterAsync(element.lineage.slice(1), async (each) => (await nameOf(each)) !== "");
  // A window's title is the likeliest of these to change, so it comes last.
  const outer = await Promise.all(
    [...new Set([...ancestors.slice(0, maxAncestors), ...ancestors.slice(-1)])].map(stepFor),
  );
  const id = await element.toolkit.id(element);
  const candidates = [
    written,
    own,
    (await element.node.states()).has("editable") && `${own}[editable=true]`,
    ...outer.map((step) => `${step} ${own}`),
    // Pages number the ids that they make up.
    /^\D+$/.test(id) && `${own}[id=${JSON.stringify(id)}]`,
  ];
  for (const target of candidates) {
    if (target && (await meansOnly(element, target, scope))) return { target, counted: false };
  }
  const { matches } = await search(element.frame.cache, parseTarget(own) as Query, scope, true);
  const place = matches.findIndex((match) => standsFor(match, element));
  return place < 0 ? null : { target: `${own}:nth(${place + 1})`, counted: true };
}

async function stepFor(element: Element): Promise<string> {
  const [role, name] = await Promise.all([roleOf(element), nameOf(element)]);
  // The start of a name matches too.
  return name ? `${role} ${JSON.stringify([...name].slice(0, maxName).join(""))}` : role;
}

async function meansOnly(element: Element, target: string, scope: Scope): Promise<boolean> {
  try {
    const { matches } = await searchScreenFirst(element.frame.cache, parseTarget(target) as Query, scope, true);
    const [only, second] = await filterAsync(matches, isShown);
    return only !== undefined && second === undefined && standsFor(only, element);
  } catch (error) {
    if (error instanceof TruepointError && error.kind === "invalid_selector") return false;
    throw error;
  }
}

/** A search gives the inner of two that are one control to a person, and a table may make a cell's object anew. */
function standsFor(match: Element, element: Element): boolean {
  if (match.within(element.node)) return true;
  return match.box !== null && match.frame.window === element.frame.window && isDeepStrictEqual(match.box, element.box);
}
