import QuickLRU from "quick-lru";
import { TruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { rowRoles } from "../contract/roles.js";
import { bind } from "./bind.js";
import type { Placed } from "./placed.js";
import { settledWalk } from "./settle.js";
import type { Sight } from "./sight.js";

interface Referent {
  readonly window: string;
  readonly node: string;
  readonly identity: string;
}

/** Toolkits recycle rows and their paths for other data, so within a row the name is part of what a ref means. */
async function identityOf(placed: Placed): Promise<string> {
  const roles = await Promise.all(placed.lineage.map((ancestor) => ancestor.role()));
  const name = roles.some((role) => rowRoles.has(role)) ? await placed.name() : "";
  return [placed.frame.window.id, placed.node.id, roles[0], name.slice(0, limits.textBytes)].join(" ");
}

/** Short names for the elements in results. */
export class Refs {
  readonly #referents = new QuickLRU<string, Referent>({ maxSize: limits.refs });
  readonly #refs = new QuickLRU<string, string>({ maxSize: limits.refs });

  /** `nextNumber` never repeats itself. */
  constructor(private readonly nextNumber: () => number) {}

  async of(placed: Placed): Promise<string> {
    const identity = await identityOf(placed);
    const ref = this.#refs.get(identity) ?? `@e${this.nextNumber()}`;
    this.#refs.set(identity, ref);
    this.#referents.set(ref, { window: placed.frame.window.id, node: placed.node.id, identity });
    return ref;
  }

  async resolve(sight: Sight, ref: string): Promise<Placed> {
    const stale = (why: string): TruepointError =>
      new TruepointError("stale_ref", `${ref} ${why}.`, { fix: "Get a new ref from `find` or `at`." });
    const referent = this.#referents.get(ref);
    if (!referent) throw stale("is not a ref that this service knows");
    const window = sight.windows.find(({ id }) => id === referent.window);
    const frame = window ? await bind(sight, window) : "no_tree";
    if (typeof frame === "string") throw stale("was in a window that has gone");

    const placed = (await settledWalk(frame)).nodes.find(({ node }) => node.id === referent.node);
    if (!placed || (await identityOf(placed)) !== referent.identity)
      throw stale("names a control that has gone or is hidden");
    return placed;
  }
}
