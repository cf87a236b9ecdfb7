import { perObject } from "../base/memo.js";
import type { Node, Reference } from "./node.js";
import { orElse } from "./peer.js";
import { bitOf, type State } from "./states.js";

const ruleType = "(aiia{ss}iaiiasib)";
const fits = { all: 1, any: 2, none: 3 } as const;
const inTreeOrder = 1;

export interface Rule {
  /** It has all of these, or with `lacking` none of them. */
  readonly states?: readonly State[];
  readonly lacking?: boolean;
  readonly roles?: readonly number[];
}

/** Before at-spi2 2.52 only `any` compares roles rightly. An empty set fits everything. */
export const ruleOf = perObject(({ states = [], lacking = states.length === 0, roles = [] }: Rule): unknown[] => {
  const how = lacking ? fits.none : fits.all;
  return [bitSet(states.map(bitOf)), how, {}, fits.all, bitSet(roles), fits.any, [], fits.all, false];
});

function bitSet(bits: readonly number[]): number[] {
  const words = Array.from({ length: (Math.max(0, ...bits) >> 5) + 1 }, () => 0);
  for (const bit of bits) words[bit >> 5] = (words[bit >> 5] ?? 0) | (1 << (bit & 31));
  return words;
}

/**
 * The app's own search of all that is inside a node, during which it stands still. Without `most` there is no limit.
 * Undefined where it has no such search.
 */
export async function pathsThatFit(top: Node, rule: Rule, most = 0): Promise<string[] | undefined> {
  const references = await askCollection<Reference>(top, "GetMatches", "uib", [ruleOf(rule), inTreeOrder, most, true]);
  return references?.map(([, path]) => path);
}

export function askCollection<Row>(top: Node, member: string, more: string, body: unknown[]): Promise<Row[] | null> {
  return top.peer
    .read<[Row[]]>(top.message("Collection", member, ruleType + more, body))
    .then(([rows]) => rows, orElse(null));
}
