import { isDeepStrictEqual } from "node:util";
import QuickLRU from "quick-lru";
import type { Node } from "../../accessibility/node.js";
import { addressOf } from "../../accessibility/table.js";
import { filterAsync, mapAsync } from "../../base/async.js";
import type { Address } from "../../contract/cells.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import { controlRoles, type Role } from "../../contract/roles.js";
import { intersect } from "../../geometry/rect.js";
import { frameOf } from "../binding/shell.js";
import type { SceneCache } from "../scene-cache.js";
import type { Element } from "../tree/element.js";
import { nameOf } from "../tree/naming.js";
import { readWindow, windowIfRead } from "../tree/read-window.js";
import { cellWithAddress } from "../tree/table.js";
import type { Walk } from "../tree/walk.js";
import { Fingerprints } from "./fingerprints.js";
import {
  areSame,
  boxSurroundings,
  digest,
  maxAround,
  rowsAround,
  rowSurroundings,
  type Surroundings,
} from "./surroundings.js";

/** What a ref meant when it was last given out. */
interface RefRecord {
  readonly window: string;
  readonly node: Node;
  readonly identity: string;
  readonly role: Role;
  readonly name: string;
  /** Digests of the names of the controls around it. */
  readonly neighbours: readonly string[];
  /** How many controls had its role and name. */
  readonly sameName: number;
  /** Null where nothing else has its role and name, or its surroundings are too large to read. */
  readonly surroundings: Surroundings | null;
  /** What it is known by after a re-render; null when it cannot be followed. */
  readonly fingerprint: string | null;
  /** For a cell of a table that makes its objects when asked, and may make another each time. */
  readonly cell: { readonly table: string; readonly address: Address } | null;
  /** Whether it was compared only with what was in view, so that its like may be elsewhere in the window. */
  readonly inViewOnly: boolean;
}

/** A mark that no control has. */
const noFingerprint = "";
/** A click on a point reads no more nodes than this for the words around its control. */
const maxAroundPoint = 24;

/** Toolkits recycle rows and their paths for other data, so within a row the names are part of what a ref means. */
async function identityOf(element: Element): Promise<string> {
  const rows = await rowsAround(element);
  // A page's cell is named after its content, and so after what is typed into it.
  const named = rows.length === 0 ? [] : [element, ...(element.space.document ? [] : rows)];
  const names = await Promise.all(named.map((each) => each.name()));
  return digest([element.frame.window.id, element.node.id, await element.role(), names]);
}

/**
 * Whether a control has come to stand for another. Play may turn into Pause, but a list that reuses its buttons hands
 * each one's name on to a neighbour.
 */
async function wasRecycled(element: Element, was: RefRecord, fingerprints: Fingerprints | null): Promise<boolean> {
  const name = await nameOf(element);
  const renamed = name.slice(0, limits.textBytes) !== was.name;
  if ((was.surroundings?.inRow || !renamed) && (await changedPlaces(element, was, fingerprints))) return true;
  if (!renamed || !controlRoles.has(was.role)) return false;
  if (was.neighbours.includes(digest(name))) return true;
  return was.fingerprint !== null && ((await fingerprints?.named(was.role, was.name)) ?? []).length > 0;
}

/** In a row, or among its like, a control is known by the words beside it. One that is alone may have any. */
async function changedPlaces(element: Element, was: RefRecord, fingerprints: Fingerprints | null): Promise<boolean> {
  const { surroundings: before, role, name, sameName } = was;
  if (!before) return false;
  if (!before.inRow && sameName < 2 && fingerprints && (await fingerprints.named(role, name)).length < 2) return false;
  const now = await (before.inRow ? rowSurroundings(element) : boxSurroundings(element, maxAround));
  return !now || !areSame(before, now);
}

/** `sameName` is null when nothing else of the window has been read. */
async function surroundingsOf(
  element: Element,
  sameName: number | null,
  inViewOnly: boolean,
): Promise<Surroundings | null> {
  const inRow = await rowSurroundings(element);
  if (inRow || (sameName === 1 && !inViewOnly) || !controlRoles.has(await element.role())) return inRow;
  return boxSurroundings(element, sameName === null ? maxAroundPoint : maxAround);
}

async function placeInTable({ node, parent }: Element): Promise<RefRecord["cell"]> {
  const address = parent && (await parent.unlisted()) && (await addressOf(node));
  return address ? { table: parent.node.id, address } : null;
}

interface Observation {
  readonly element: Element;
  readonly record: RefRecord;
  readonly fingerprints: Fingerprints | null;
}

/** A mark takes several calls, so in a long list only the first elements and those on screen get one. */
async function fingerprintOf(
  element: Element,
  fingerprints: Fingerprints | null,
  position: number,
): Promise<string | null> {
  if (!fingerprints) return null;
  const { box, frame } = element;
  const wanted = position < limits.followedRefs || (box !== null && intersect(box, frame.window.content) !== null);
  return wanted ? fingerprints.fingerprintOf(element) : noFingerprint;
}

async function observe(seen: Element, position: number): Promise<Observation> {
  const { window } = seen.frame;
  // A click on a point reads too little of its window to know what is unique there, and is not slowed down for it.
  const walk = (await windowIfRead(seen.frame)) ?? null;
  const fingerprints = walk && Fingerprints.of(walk);
  const element = fingerprints?.withId(seen.node.id) ?? seen;
  const [identity, role, name] = await Promise.all([identityOf(element), element.role(), nameOf(element)]);
  const sameName = (await fingerprints?.named(role, name))?.length ?? null;
  const inViewOnly = walk !== null && walk.extent !== "whole";
  const [surroundings, fingerprint, neighbours] = await Promise.all([
    surroundingsOf(element, sameName, inViewOnly),
    fingerprintOf(element, fingerprints, position),
    controlRoles.has(role) ? fingerprints?.neighbours(element) : [],
  ]);
  const record = {
    window: window.id,
    node: element.node.fresh(),
    identity,
    role,
    name: name.slice(0, limits.textBytes),
    neighbours: neighbours ?? [],
    sameName: sameName ?? 0,
    surroundings,
    fingerprint,
    cell: await placeInTable(element),
    inViewOnly,
  };
  return { element, record, fingerprints };
}

export class StaleRef extends TruepointError {
  /** `hasGone` is false when what it meant may still be on screen. */
  constructor(
    message: string,
    readonly hasGone: boolean,
  ) {
    super("stale_ref", message, { fix: "Get a new ref from `snapshot`, `find` or `at`." });
  }
}

/** Short names for the elements in results. */
export class Refs {
  readonly #records = new QuickLRU<string, RefRecord>({ maxSize: limits.refs });
  readonly #refs = new QuickLRU<string, string>({ maxSize: limits.refs });
  readonly #byNode = new QuickLRU<string, string>({ maxSize: limits.refs });

  /** `nextNumber` never repeats itself. */
  constructor(private readonly nextNumber: () => number) {}

  async of(element: Element): Promise<string> {
    return (element.ref ??= await this.#issue(await observe(element, 0)));
  }

  /** The object that a ref last meant, with nothing known of it. */
  nodeOf(ref: string): Node | undefined {
    return this.#records.get(ref)?.node.fresh();
  }

  /** What a node was given out as, which is known even once it has gone. */
  recall(node: Node): (Pick<RefRecord, "role" | "name"> & { ref: string }) | undefined {
    const ref = this.#byNode.get(node.id);
    const record = ref && this.#records.get(ref);
    return record ? { ref, role: record.role, name: record.name } : undefined;
  }

  /** Numbers those that are new in the order given, so that a list of them reads well. */
  async number(elements: readonly Element[]): Promise<void> {
    const observations = await mapAsync(elements, observe);
    for (const [index, element] of elements.entries())
      element.ref = await this.#issue(observations[index] as Observation);
  }

  async #issue({ element, record, fingerprints }: Observation): Promise<string> {
    const earlier = this.#records.get(this.#refs.get(record.identity) ?? "");
    const reused = earlier && (await wasRecycled(element, earlier, fingerprints));
    const ref = (!reused && this.#refs.get(record.identity)) || `@e${this.nextNumber()}`;
    this.#refs.set(record.identity, ref);
    this.#byNode.set(record.node.id, ref);
    if (!earlier || reused || fingerprints) this.#records.set(ref, record);
    return ref;
  }

  async resolve(cache: SceneCache, ref: string, attempts = 4): Promise<Element> {
    const stale = (why: string, hasGone = true): StaleRef => new StaleRef(`${ref} ${why}.`, hasGone);
    const record = this.#records.get(ref);
    if (!record) throw stale("is not a ref that this service knows", false);
    const window = cache.scene.surfaces.find(({ id }) => id === record.window);
    const frame = window ? await frameOf(cache, window) : "no_tree";
    if (!window) throw stale("was in a window that has gone");
    if (typeof frame === "string") throw stale("is in a window whose controls cannot be read any more", false);

    const glance = await readWindow(frame, "glance");
    await glance.reach(record.node.fresh());
    const walk = (await isSettledBy(glance, record)) ? glance : await readWindow(frame);
    const fingerprints = Fingerprints.of(walk);
    const same = fingerprints.withId(record.node.id);
    const intact = same && (await identityOf(same)) === record.identity;
    if (intact && !(await wasRecycled(same, record, fingerprints))) return same;

    const cell = same ? null : ((await sameCell(record, fingerprints)) ?? (await standIn(record, fingerprints)));
    if (cell) return cell;

    const replaced = same !== null || (await hasGone(record.node));
    const successor = replaced
      ? await successorOf(record, record.inViewOnly ? Fingerprints.of(glance) : fingerprints)
      : null;
    // Its successor may have been missed, or replaced in its turn, while the window was read.
    if (!successor && replaced && (await walk.catchUp()).length > 0 && attempts > 1)
      return this.resolve(cache, ref, attempts - 1);
    if (!successor && same) throw stale("names a control that now stands for another, or whose row has changed", false);
    if (!successor) throw stale("names a control that has gone or is hidden", replaced || walk.cut.length === 0);
    const identity = await identityOf(successor);
    if (this.#refs.get(record.identity) === ref) this.#refs.delete(record.identity);
    this.#refs.set(identity, ref);
    this.#records.set(ref, { ...record, identity, node: successor.node.fresh() });
    return successor;
  }
}

/** The cell at the same address, in view or not, if it still says the same. */
async function sameCell({ cell, name }: RefRecord, fingerprints: Fingerprints): Promise<Element | null> {
  const table = cell && fingerprints.withId(cell.table);
  const now = table && (await cellWithAddress(table, cell.address));
  return now && name !== "" && (await nameOf(now)) === name ? now : null;
}

/** A toolkit may make a new object for a row or a heading each time that it is asked, and the old ones go on answering. */
async function standIn({ node, role, name }: RefRecord, fingerprints: Fingerprints): Promise<Element | null> {
  const old = node.fresh();
  if (name === "" || !(await old.states()).has("showing")) return null;
  const isInItsPlace = async ({ node: own, space }: Element): Promise<boolean> => {
    const [was, is] = await Promise.all([old, own].map((each) => each.extents(space.coordinates)));
    return Boolean(was) && isDeepStrictEqual(was, is) && (await old.name()) === (await own.name());
  };
  const [only, other] = await filterAsync(await fingerprints.named(role, name), isInItsPlace);
  return only && !other && !controlRoles.has(role) ? only : null;
}

/** Whether what is in view is enough to say what a ref means: its control is there among the same words, or has gone. */
async function isSettledBy(glance: Walk, record: RefRecord): Promise<boolean> {
  const same = Fingerprints.of(glance).withId(record.node.id);
  if (!same) return record.inViewOnly && hasGone(record.node);
  return (await identityOf(same)) === record.identity && !(await changedPlaces(same, record, null));
}

/** One that is only hidden, as on another tab's page, has not been replaced by its like. */
async function hasGone(node: Node): Promise<boolean> {
  const fresh = node.fresh();
  return (await fresh.states()).has("defunct") || (await fresh.parent()) === null;
}

async function successorOf(
  { role, name, fingerprint }: RefRecord,
  fingerprints: Fingerprints,
): Promise<Element | null> {
  if (fingerprint === null) return null;
  const [successor] = await filterAsync(
    await fingerprints.named(role, name),
    async (each) => (await fingerprints.fingerprintOf(each)) === fingerprint,
  );
  return successor ?? null;
}
