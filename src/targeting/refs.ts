import QuickLRU from "quick-lru";
import type { Node } from "../accessibility/node.js";
import { TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { controlRoles, type Role, rowRoles } from "../contract/roles.js";
import { intersect } from "../geometry/rect.js";
import { requirePermitted } from "./guard.js";
import { digest, Likenesses } from "./likeness.js";
import { inBatches, nameOf, those } from "./naming.js";
import type { Placed } from "./placed.js";
import { settledWalk } from "./settle.js";
import { frameOf } from "./shell.js";
import type { Sight } from "./sight.js";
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
  /** What it is known by after a re-render; null when it cannot be followed. */
  readonly mark: string | null;
}

/** A mark that no control has. */
const unmarked = "";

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
  if (!controlRoles.has(was.role)) return false;
  if (name.slice(0, limits.textBytes) === was.name)
    return likenesses !== null && changedPlaces(placed, was, likenesses);
  if (was.neighbours.includes(digest(name))) return true;
  return was.mark !== null && ((await likenesses?.named(was.role, was.name)) ?? []).length > 0;
}

/** The words beside a Delete button may change, unless its old ones are now beside another, or the list has shifted. */
async function changedPlaces(placed: Placed, was: Referent, likenesses: Likenesses): Promise<boolean> {
  if (!was.mark || was.namesakes < 2 || (await likenesses.markOf(placed)) === was.mark) return false;
  const { length } = await likenesses.named(was.role, was.name);
  return length !== was.namesakes || (await heirOf(was, likenesses)) !== null;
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
  const [mark, neighbours] = await Promise.all([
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
    namesakes: mark ? ((await likenesses?.named(role, name))?.length ?? 0) : 0,
    mark,
  };
  return { placed, referent, likenesses };
}

/** Short names for the elements in results. */
export class Refs {
  readonly #referents = new QuickLRU<string, Referent>({ maxSize: limits.refs });
  readonly #refs = new QuickLRU<string, string>({ maxSize: limits.refs });

  /** `nextNumber` never repeats itself. */
  constructor(private readonly nextNumber: () => number) {}

  knows(ref: string): boolean {
    return this.#referents.has(ref);
  }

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

  async resolve(sight: Sight, ref: string): Promise<Placed> {
    const stale = (why: string): TruepointError =>
      new TruepointError("stale_ref", `${ref} ${why}.`, { fix: "Get a new ref from `snapshot`, `find` or `at`." });
    const referent = this.#referents.get(ref);
    if (!referent) throw stale("is not a ref that this service knows");
    const window = sight.scene.surfaces.find(({ id }) => id === referent.window);
    if (window) requirePermitted(sight.senses.guard, window);
    const frame = window ? await frameOf(sight, window) : "no_tree";
    if (typeof frame === "string") throw stale("was in a window that has gone");

    const likenesses = Likenesses.of(await settledWalk(frame));
    const same = likenesses.withId(referent.node.id);
    const intact = same && (await identityOf(same)) === referent.identity;
    if (intact && !(await wasReused(same, referent, likenesses))) return same;

    const heir = same || (await hasGone(referent.node)) ? await heirOf(referent, likenesses) : null;
    if (!heir)
      throw stale(same ? "names a control that now stands for another" : "names a control that has gone or is hidden");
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
