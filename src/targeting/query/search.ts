import { isTimeout } from "../../accessibility/peer.js";
import { atspiRole } from "../../accessibility/roles.js";
import { mapAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import type { Query } from "../../contract/target.js";
import type { Surface } from "../../desktops/desktop.js";
import { labelOf } from "../../policy/access.js";
import { Outdated } from "../../policy/outdated.js";
import { CallError } from "../../transport/dbus.js";
import { frameOf } from "../binding/shell.js";
import { unlessSilent } from "../binding/silence.js";
import type { SceneCache } from "../scene-cache.js";
import { allowanceOf, outOfTime, outOfTimeFix } from "../tree/allowance.js";
import type { Element, Frame } from "../tree/element.js";
import { blocks, modalAmong, modalOver } from "../tree/modal.js";
import { readWindow } from "../tree/read-window.js";
import type { Sought } from "../tree/sought.js";
import type { Extent, Walk } from "../tree/walk.js";
import { type Gap, gapsOf } from "./gaps.js";
import { matchInRead } from "./match.js";
import { noTreeAdvice, pixelAdvice } from "./no-tree.js";
import { inScope, permitted } from "./scope.js";
import { soughtBy } from "./sought.js";

/** What some surfaces show. */
export interface Contents {
  /** Surface by surface, in the order of their trees. */
  readonly nodes: Element[];
  readonly gaps: Gap[];
  /** The error to give when none of them has a tree. */
  readonly treeless: TruepointError | null;
  /** The least that was read of any of them. */
  readonly extent: Extent;
}

export interface Found extends Contents {
  readonly matches: Element[];
}

/** Whether to read what a modal dialog blocks: nothing of it, windows but not their blocked parts, or all. */
export type ModalPolicy = "unblocked" | "windows" | "all";

/** What is wanted of a read. */
export interface ReadOptions<Result> {
  readonly modalPolicy: ModalPolicy;
  /** Works out the result. It is also given just the nodes that have changed, so that it reads what it needs of those. */
  readonly derive: (nodes: Element[]) => Promise<Result>;
  /** Gaps in which this cannot match are left out. */
  readonly query?: Query;
  /** Only this element and what is in it are read. */
  readonly within?: Element;
  /** By default, the whole of each window. */
  readonly extent?: Extent;
  /** For the whole of a very long page, only what may be this is read. */
  readonly sought?: Sought | null;
  /** Whether a window's own result is so good that an app which has fallen silent need not be waited for. */
  readonly suffices?: (result: Result) => Promise<boolean>;
}

type Wanted = Pick<ReadOptions<unknown>, "modalPolicy" | "within" | "extent" | "sought">;
type Missed = { readonly gap: Gap; readonly fix?: string };
type Reading = { readonly walk: Walk; readonly surface: Surface } | Missed;
type Read<Result> = Awaited<ReturnType<typeof steady<Result>>> | Missed;

/** A tree that keeps changing is read again this often, and for no longer than this or its first read took. */
const catchingUp = { rounds: 8, ms: 500 };

/** `readAlso` reads what else is wanted of the matches, while it is known that they are still there. */
export async function search(
  cache: SceneCache,
  query: Query,
  scope: Scope,
  anyControl: boolean,
  readAlso?: (matches: Element[]) => Promise<unknown>,
): Promise<Found> {
  // The controls of other roles are many, so a long page is searched for them only when they are needed.
  const own = anyControl ? await search(cache, query, scope, false, readAlso) : null;
  if (own?.matches.length) return own;
  const derive = async (nodes: Element[]): Promise<Element[]> => {
    const matches = await matchInRead(nodes, query, anyControl);
    await readAlso?.(matches);
    return matches;
  };
  const sought = soughtBy(query, anyControl);
  const { result: matches, ...contents } = await readScope(cache, scope, { query, derive, sought });
  return { ...contents, matches };
}

export async function readScope<Result>(
  cache: SceneCache,
  scope: Scope,
  options: Omit<ReadOptions<Result>, "modalPolicy">,
): Promise<Contents & { result: Result }> {
  const all = await inScope(cache, scope);
  const surfaces = permitted(cache, all);
  const modalPolicy = scope.window === undefined ? "unblocked" : "windows";
  const contents = await readSurfaces(cache, surfaces, { ...options, modalPolicy });
  if (contents.treeless) throw contents.treeless;
  const denied = all.filter((window) => !surfaces.includes(window));
  const left = denied.map((window): Gap => ({
    kind: "blanked",
    window,
    message: `Window ${window.id} was left out: ${labelOf(window)} is off limits to this connection.`,
  }));
  return { ...contents, gaps: [...contents.gaps, ...left] };
}

/** One element, as its window's walk has it, with all that is inside it. */
export async function readWithin<Result>(
  element: Element,
  derive: (nodes: Element[]) => Promise<Result>,
): Promise<Contents & { root: Element; result: Result }> {
  const { cache, window } = element.frame;
  const contents = await readSurfaces(cache, [window], { modalPolicy: "all", within: element, derive });
  const failed = contents.gaps.find(({ kind }) => kind === "unresponsive" || kind === "read_failed");
  if (failed) throw new TruepointError("timeout", failed.message, { fix: "Wait for the app, and try again." });
  if (contents.gaps.some((gap) => gap.kind === "over_limit" && !gap.element))
    throw new TruepointError("timeout", `It ${outOfTime}.`, { fix: "Name a part of it, or allow a longer timeout." });
  const root = contents.nodes.find(({ node }) => node.id === element.node.id);
  if (!root && (await element.node.fresh().states()).has("defunct")) throw new Outdated("the element was drawn anew");
  return { ...contents, root: root ?? element };
}

/** What is missing from the texts of these elements. */
export async function gapsInside(elements: readonly Element[]): Promise<Gap[]> {
  const frames = new Map(elements.map(({ frame }) => [frame.window.id, frame]));
  const gaps = await mapAsync([...frames.values()], async (frame) => gapsOf(await readAllIn(frame, elements), null));
  return gaps.flat().filter(({ element }) => elements.some(({ node }) => element?.within(node)));
}

/** What is in view of a window, and all that is inside some of its elements. */
async function readAllIn(frame: Frame, elements: readonly Element[]): Promise<Walk> {
  const walk = await readWindow(frame, "glance");
  const read = new Set(walk.nodes.map(({ node }) => node.id));
  if (elements.some((each) => each.frame.window === frame.window && !read.has(each.node.id))) return readWindow(frame);
  await walk.unfold(elements);
  return walk;
}

/** Reads some surfaces until what was read of them is known to have been true at one moment, or says why it is not. */
export async function readSurfaces<Result>(
  cache: SceneCache,
  surfaces: Surface[],
  options: ReadOptions<Result>,
): Promise<Contents & { result: Result }> {
  const started = performance.now();
  const readOne = async (surface: Surface): Promise<Read<Result>> => {
    const reading = await catchingGaps(cache, surface, () => open(cache, surface, options));
    return "walk" in reading ? catchingGaps(cache, surface, () => steady(reading, options, started)) : reading;
  };
  const reads = surfaces.map((surface) => inTime(cache, surface, readOne(surface)));
  const focused = reads[surfaces.findIndex((surface) => surface.focused)];
  const suffices = focused?.then(
    async (read) => "derived" in read && read.derived && options.suffices?.(read.derived.result),
  );
  // Its failure is that of the read itself.
  const settled = suffices?.then(Boolean, () => false);
  const readings = await Promise.all(
    reads.map(async (read, index) => {
      const surface = surfaces[index] as Surface;
      read.catch(() => {});
      if (read === focused || !options.suffices || !(await settled)) return read;
      const answer = await unlessSilent(cache, surface, read);
      return answer === "silent" ? unanswered(surface) : answer;
    }),
  );
  const read = readings.filter((reading) => "nodes" in reading);
  const missed = readings.filter((reading) => "gap" in reading);
  const nodes = [...new Set(read.flatMap((reading) => reading.nodes))];
  const [empty] = missed.every(({ fix }) => fix) && read.length === 0 ? missed : [];
  const [only] = read.length === 1 ? read : [];
  return {
    nodes,
    result: only?.derived ? only.derived.result : await options.derive(nodes),
    extent: (["glance", "screen"] as const).find((least) => read.some(({ extent }) => extent === least)) ?? "whole",
    gaps: [...missed.map(({ gap }) => gap), ...read.flatMap(({ gaps }) => gaps)],
    treeless: empty?.fix
      ? new TruepointError("accessibility_not_enabled", noControls(empty.gap.window), { fix: empty.fix })
      : null,
  };
}

const noControls = ({ app, title }: Surface): string =>
  `${title ? `${JSON.stringify(title)} (${app})` : app} shows no controls to accessibility.`;

const unanswered = (window: Surface): Missed => ({
  gap: { kind: "unresponsive", window, message: `${window.app} did not answer.` },
});

/** A window that is too large for the time that there is leaves a gap. */
async function inTime<T>(cache: SceneCache, surface: Surface, read: Promise<T>): Promise<T | Missed> {
  const window = cache.windowOf(surface) ?? surface;
  const message = `Window ${window.id} ${outOfTime}. ${outOfTimeFix}`;
  return (await allowanceOf({ cache, window }).reading(read)) ?? { gap: { kind: "over_limit", window, message } };
}

/** An app that fails leaves a gap, and does not spoil the search of the others. */
async function catchingGaps<T>(cache: SceneCache, surface: Surface, work: () => Promise<T>): Promise<T | Missed> {
  const window = cache.windowOf(surface) ?? surface;
  try {
    return await work();
  } catch (error) {
    if (isTimeout(error)) return unanswered(window);
    if (!(error instanceof CallError) || error.fault !== "refused") throw error;
    return { gap: { kind: "read_failed", window, message: `Window ${window.id} was left out: ${error.message}.` } };
  }
}

async function open(cache: SceneCache, surface: Surface, wanted: Wanted): Promise<Reading> {
  const { modalPolicy, extent, within, sought } = wanted;
  // An app's menu is in the tree of its window.
  const window = cache.windowOf(surface) ?? surface;
  const leftOut = (kind: Gap["kind"], why: string): Reading => ({
    gap: { kind, window, message: `Window ${window.id} was left out: ${why}.` },
  });
  const treeless = (fix: string): Reading => ({
    gap: { kind: "no_tree", window, message: `${noControls(window)} ${fix}` },
    fix,
  });
  const frame = await frameOf(cache, window);
  if (frame === "no_tree") return treeless(await noTreeAdvice(cache, window));
  if (frame === "ambiguous_window")
    return leftOut(frame, "it cannot be told from its twin until one of them has had the focus");
  if (modalPolicy === "unblocked" && window.kind === "window" && (await modalOver(frame)))
    return leftOut("modal_dialog", "it is behind a dialog");
  const walk = await (within ? readAllIn(frame, [within]) : readWindow(frame, extent, sought));
  const fix = frame.appToolkit.enableHint;
  return fix && walk.nodes.length === 1
    ? treeless(`${await pixelAdvice(cache, window)} For a tree: ${fix}`)
    : { walk, surface };
}

/** One surface's nodes once its app has nothing new to say. `derived` is kept if it had nothing from the start. */
async function steady<Result>(
  { walk, surface }: { walk: Walk; surface: Surface },
  options: ReadOptions<Result>,
  started: number,
): Promise<{ nodes: Element[]; gaps: Gap[]; extent: Extent; derived: { result: Result } | null }> {
  const { derive, query = null, within } = options;
  const isWanted = (element: Element): boolean => !within || element.within(within.node);
  let nodes = await nodesOf(walk, surface, options);
  const result = await derive(nodes);
  const deadline = performance.now() + Math.max(catchingUp.ms, performance.now() - started);
  let [rounds, changed] = [0, await walk.catchUp()];
  while (changed.length > 0 && ++rounds < catchingUp.rounds && performance.now() < deadline) {
    await derive(changed.filter(isWanted));
    changed = await walk.catchUp();
  }
  if (rounds > 0) nodes = await nodesOf(walk, surface, options);

  const { window } = walk.root.frame;
  const gaps = (await gapsOf(walk, query)).filter(({ element }) => !element || isWanted(element));
  const message = `Window ${window.id} kept changing while it was read, so something may be missing.`;
  if (changed.some(isWanted)) gaps.push({ kind: "still_changing", window, message });
  return { nodes, gaps, extent: walk.extent, derived: rounds === 0 ? { result } : null };
}

async function nodesOf({ root, nodes }: Walk, surface: Surface, { modalPolicy, within }: Wanted): Promise<Element[]> {
  const { window, cache } = root.frame;
  // GNOME Shell asks for passwords in dialogs of its own, which no name tells from its others.
  const roles = window.kind === "panel" ? await Promise.all(nodes.map(({ node }) => node.role())) : [];
  if (roles.includes(atspiRole.passwordText)) cache.services.gate.access.requirePrompts(labelOf(window));
  if (within) return nodes.filter((element) => element.within(within.node));
  const modal = modalPolicy === "all" ? null : await modalAmong(nodes);
  return nodes.filter((element) => (surface.kind !== "popup" || element.space.popup) && !blocks(modal, element));
}
