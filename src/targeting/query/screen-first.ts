import { filterAsync } from "../../base/async.js";
import type { Scope } from "../../contract/options.js";
import { lastStep, type Query } from "../../contract/target.js";
import { extentOf } from "../../desktops/scene.js";
import { exposure } from "../placement/visibility.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element } from "../tree/element.js";
import { readWindow } from "../tree/read-window.js";
import type { Extent } from "../tree/walk.js";
import { isExactly, matchInRead } from "./match.js";
import { type Found, readScope, search } from "./search.js";

/**
 * A search for the one element that a caller means. It starts with what is on screen, and reads the rest only if
 * something there could be meant instead.
 */
export async function searchScreenFirst(
  cache: SceneCache,
  query: Query,
  scope: Scope,
  anyControl: boolean,
): Promise<Found> {
  // A count depends on all that comes before.
  if (query.steps.some(({ nth }) => nth !== null)) return search(cache, query, scope, anyControl);
  const derive = (nodes: Element[]): Promise<Element[]> => matchInRead(nodes, query, anyControl);
  const suffices = async (matches: Element[]): Promise<boolean> =>
    (await filterAsync(matches, (each) => isUnbeatable(each, query))).length > 0;

  const read = async (extent: Extent): Promise<Found> => {
    const { result: matches, ...contents } = await readScope(cache, scope, { query, derive, extent, suffices });
    return { ...contents, matches };
  };
  const isFinal = async ({ extent, matches }: Found): Promise<boolean> => extent === "whole" || suffices(matches);

  let found = await read("glance");
  // A match may have a twin that floats over its page. Only the windows that have one are worth that search.
  const walks = await Promise.all(found.matches.map(({ frame }) => readWindow(frame, "glance")));
  const unsearched = walks.filter(({ neverSearched }) => neverSearched);
  await Promise.all(unsearched.map((walk) => walk.fillScreen()));
  if (unsearched.length > 0) found = await read("glance");
  if (found.extent === "glance" && !(await isFinal(found))) found = await read("screen");
  if (await isFinal(found)) return found;
  return search(cache, query, scope, anyControl);
}

/** Whether nothing out of view could come before it: it is on screen and enabled, and has each name in full. */
async function isUnbeatable(element: Element, query: Query): Promise<boolean> {
  const { part } = await exposure(element, extentOf(element.frame.cache.scene));
  if (!part || !(await element.enabled())) return false;
  const named = query.steps.filter(({ name, words }) => name !== null || words !== null);
  const met = await filterAsync(named, async (step) => {
    const holders = step === lastStep(query) ? [element] : element.lineage.slice(1);
    return (await filterAsync(holders, (each) => isExactly(each, { ...query, steps: [step] }))).length > 0;
  });
  return met.length === named.length;
}
