import QuickLRU from "quick-lru";
import { perObject } from "../base/memo.js";
import type { States } from "./states.js";

/** About what one large window has. */
const maxNodes = 4000;
const maxNameLength = 256;

/**
 * What was last read or heard of a node. It is never taken for the present: it tells an event from one that changes
 * nothing, and says what a node was that has gone.
 */
export interface Known {
  role?: number;
  name?: string;
  /** Its number, until it announces another. */
  value?: number;
  states?: States;
  /** Since when it has been known to show, while it does. */
  showsSince?: number;
  /** Whether some container had it. */
  listed?: boolean;
  /** When it was found in a container that had been listed without it, and had not announced it. */
  foundAt?: number;
  /** Their paths. */
  children?: readonly string[];
}

/** Undefined where it is not known. */
export interface Rows {
  readonly path: string;
  readonly name: string | undefined;
  readonly children: readonly Rows[] | undefined;
}

/** Whether they differ in something that is known of both, and that a person sees. */
export function surelyDiffer(was: Rows, is: Rows): boolean {
  if (was.name !== undefined && is.name !== undefined && was.name !== is.name) return true;
  const [before, now] = [was.children, is.children];
  if (!before || !now) return false;
  return before.length !== now.length || before.some((row, at) => surelyDiffer(row, now[at] as Rows));
}

class LastKnown {
  readonly #nodes = new QuickLRU<string, Known>({ maxSize: maxNodes });

  get(path: string): Known | undefined {
    return this.#nodes.peek(path);
  }

  /** For writing to. */
  of(path: string): Known {
    const known = this.#nodes.get(path);
    if (known) return known;
    const fresh = {};
    this.#nodes.set(path, fresh);
    return fresh;
  }

  /** What is known of a list's rows and their cells, to tell by whether they are still the same. */
  rowsOf(path: string, depth = 2): Rows {
    const { name, children } = this.get(path) ?? {};
    return { path, name, children: depth > 0 ? children?.map((child) => this.rowsOf(child, depth - 1)) : undefined };
  }

  noteChildren(path: string, children: readonly string[]): void {
    if (children.length > maxNodes) return;
    const parent = this.of(path);
    const now = parent.children && performance.now();
    parent.children = children;
    for (const child of children) {
      const known = this.of(child);
      if (!known.listed && now !== undefined) known.foundAt = now;
      known.listed = true;
    }
  }
}

export function noteShowing(known: Known, shows: boolean): void {
  known.showsSince = shows ? (known.showsSince ?? performance.now()) : undefined;
}

export function noteStates(known: Known, states: States): void {
  known.states = states;
  noteShowing(known, states.has("showing"));
}

export const lastKnownOf = perObject(() => new LastKnown());

/** As much of a name as is kept. */
export const knownPart = (name: string): string =>
  name
    .trim()
    .slice(0, maxNameLength)
    .replace(/[\ud800-\udbff]$/, "");
