import QuickLRU from "quick-lru";
import type { Node } from "../accessibility/node.js";
import { TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { controlRoles, type Role, rowRoles } from "../contract/roles.js";
import { intersect } from "../geometry/rect.js";
import { Likenesses } from "./likeness.js";
import { inBatches, nameOf, those } from "./naming.js";
import type { Placed } from "./placed.js";
import { settledWalk } from "./settle.js";
import { frameOf } from "./shell.js";
import type { Sight } from "./sight.js";
import { areSame, boxSurroundings, digest, maxAround, rowSurroundings, type Surroundings } from "./surroundings.js";
import type { Walk } from "./walk.js";

/** What a ref meant when it was last given out. */
interface Referent {
  readonly window: string;
  readonly node: Node;
  readonly identity: string;
  readonly role: Role;
  readonly name: string;
  /** Digests of the names of the controls around it. */
  readonly neighbours: readonly string[];
  /** How many controls had its role and name. */
  readonly namesakes: number;
  /** Null where nothing else has its role and name, or its surroundings are too large to read. */
  readonly surroundings: Surroundings | null;
  /** What it is known by after a re-render; null when it cannot be followed. */
  readonly mark: string | null;
}

/** A mark that no control has. */
const unmarked = "";
/** A click on a point reads no more nodes than this for the words around its control. */
const maxAroundPoint = 24;

/** Toolkits recycle rows and their paths for other data, so within a row the names are part of what a ref means. */
async function identityOf(placed: Placed): Promise<string> {
  const rows = [];
  for (const each of placed.lineage) if (rowRoles.has(await each.role())) rows.push(each);
  // A page's cell is named after its content, and so after what is typed into it.
  const named = rows.length === 0 ? [] : [placed, ...(placed.space.document ? [] : rows)];
  const names = await Promise.all(named.map((each) => each.name()));
  return digest([placed.frame.window.id, placed.node.id, await placed.role(), names]);
}

/**
 * Whether a control has come to stand for another. Play may turn into Pause, but a list that reuses its buttons hands
 * each one's name on to a neighbour.
 */
async function wasReused(placed: Placed, was: Referent, likenesses: Likenesses | null): Promise<boolean> {
  const name = await nameOf(placed);
  const renamed = name.slice(0, limits.textBytes) !== was.name;
  if ((was.surroundings?.inRow || !renamed) && (await changedPlaces(placed, was, likenesses))) return true;
  if (!renamed || !controlRoles.has(was.role)) return false;
  if (was.neighbours.includes(digest(name))) return true;
  return was.mark !== null && ((await likenesses?.named(was.role, was.name)) ?? []).length > 0;
}

/** In a row, or among its like, a control is known by the words beside it. One that is alone may have any. */
async function changedPlaces(placed: Placed, was: Referent, likenesses: Likenesses | null): Promise<boolean> {
  const { surroundings: before, role, name, namesakes } = was;
  if (!before) return false;
  if (!before.inRow && namesakes < 2 && likenesses && (await likenesses.named(role, name)).length < 2) return false;
  const now = await (before.inRow ? rowSurroundings(placed) : boxSurroundings(placed, maxAround));
  return !now || !areSame(before, now);
}

/** `namesakes` is null when the rest of the window has not been read. */
async function surroundingsOf(placed: Placed, namesakes: number | null): Promise<Surroundings | null> {
  const inRow = await rowSurroundings(placed);
  if (inRow || namesakes === 1 || !controlRoles.has(await placed.role())) return inRow;
  return boxSurroundings(placed, namesakes === null ? maxAroundPoint : maxAround);
}

interface Sighting {
  readonly placed: Placed;
  readonly referent: Referent;
  readonly likenesses: Likenesses | null;
}

/** A mark takes several calls, so in a long list only the first elements and those on screen get one. */
async function markOf(placed: Placed, likenesses: Likenesses | null, position: number): Promise<string | null> {
  if (!likenesses) return null;
  const { box, frame } = placed;
  const wanted = position < limits.followedRefs || (box !== null && intersect(box, frame.window.content) !== null);
  return wanted ? likenesses.markOf(placed) : unmarked;
}

async function sightingOf(seen: Placed, position: number): Promise<Sighting> {
  const { sight, window } = seen.frame;
  // A click on a point reads too little of its window to know what is unique there, and is not slowed down for it.
  const walk = await sight.ifKnown<Walk>(`walk ${window.id}`);
  const likenesses = walk && Likenesses.of(walk);
  const placed = likenesses?.withId(seen.node.id) ?? seen;
  const [identity, role, name] = await Promise.all([identityOf(placed), placed.role(), nameOf(placed)]);
  const namesakes = (await likenesses?.named(role, name))?.length ?? null;
  const [surroundings, mark, neighbours] = await Promise.all([
    surroundingsOf(placed, namesakes),
    markOf(placed, likenesses, position),
    controlRoles.has(role) ? likenesses?.neighbours(placed) : [],
  ]);
  const referent = {
    window: window.id,
    node: placed.node.again(),
    identity,
    role,
    name: name.slice(0, limits.textBytes),
    neighbours: neighbours ?? [],
    namesakes: namesakes ?? 0,
    surroundings,
    mark,
  };
  return { placed, referent, likenesses };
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
  readonly #referents = new QuickLRU<string, Referent>({ maxSize: limits.refs });
  readonly #refs = new QuickLRU<string, string>({ maxSize: limits.refs });

  /** `nextNumber` never repeats itself. */
  constructor(private readonly nextNumber: () => number) {}

  async of(placed: Placed): Promise<string> {
    return (placed.ref ??= await this.#issue(await sightingOf(placed, 0)));
  }

  /** Numbers those that are new in the order given, so that a list of them reads well. */
  async number(elements: readonly Placed[]): Promise<void> {
    const sightings = await inBatches(elements, sightingOf);
    for (const [index, placed] of elements.entries()) placed.ref = await this.#issue(sightings[index] as Sighting);
  }

  async #issue({ placed, referent, likenesses }: Sighting): Promise<string> {
    const earlier = this.#referents.get(this.#refs.get(referent.identity) ?? "");
    const reused = earlier && (await wasReused(placed, earlier, likenesses));
    const ref = (!reused && this.#refs.get(referent.identity)) || `@e${this.nextNumber()}`;
    this.#refs.set(referent.identity, ref);
    if (!earlier || reused || likenesses) this.#referents.set(ref, referent);
    return ref;
  }

  async resolve(sight: Sight, ref: string, attempts = 4): Promise<Placed> {
    const stale = (why: string, hasGone = true): StaleRef => new StaleRef(`${ref} ${why}.`, hasGone);
    const referent = this.#referents.get(ref);
    if (!referent) throw stale("is not a ref that this service knows", false);
    const window = sight.scene.surfaces.find(({ id }) => id === referent.window);
    const frame = window ? await frameOf(sight, window) : "no_tree";
    if (!window) throw stale("was in a window that has gone");
    if (typeof frame === "string") throw stale("is in a window whose controls cannot be read any more", false);

    const walk = await settledWalk(frame);
    const likenesses = Likenesses.of(walk);
    const same = likenesses.withId(referent.node.id);
    const intact = same && (await identityOf(same)) === referent.identity;
    if (intact && !(await wasReused(same, referent, likenesses))) return same;

    const replaced = same !== null || (await hasGone(referent.node));
    const heir = replaced ? await heirOf(referent, likenesses) : null;
    // Its successor may have been missed, or replaced in its turn, while the window was read.
    if (!heir && replaced && (await walk.catchUp()).length > 0 && attempts > 1)
      return this.resolve(sight, ref, attempts - 1);
    if (!heir && same) throw stale("names a control that now stands for another, or whose row has changed", false);
    if (!heir) throw stale("names a control that has gone or is hidden", replaced || walk.cut.length === 0);
    const identity = await identityOf(heir);
    if (this.#refs.get(referent.identity) === ref) this.#refs.delete(referent.identity);
    this.#refs.set(identity, ref);
    this.#referents.set(ref, { ...referent, identity, node: heir.node.again() });
    return heir;
  }
}

/** One that is only hidden, as on another tab's page, has not been replaced by its like. */
async function hasGone(node: Node): Promise<boolean> {
  const fresh = node.again();
  return (await fresh.states()).has("defunct") || (await fresh.parent()) === null;
}

async function heirOf({ role, name, mark }: Referent, likenesses: Likenesses): Promise<Placed | null> {
  if (mark === null) return null;
  const [heir] = await those(
    await likenesses.named(role, name),
    async (each) => (await likenesses.markOf(each)) === mark,
  );
  return heir ?? null;
}
