import QuickLRU from "quick-lru";
import { perObject } from "../base/memo.js";
import type { AccessibilityEvent } from "./events.js";
import type { Peer } from "./peer.js";

/** More changes than this during one read count as a change of everything. */
const maxChanges = 4096;
/** Removals that are closer together than this belong to one redraw. */
const burstMs = 30;
/** A container is restless once it has been redrawn so often by itself, each time within `streakMs` of the last. */
const restlessAfter = 4;
const streakMs = 2000;

interface Redraws {
  readonly at: number;
  readonly streak: number;
  /** The children that the last two have added. */
  readonly added: readonly [Set<string>, Set<string>?];
}

/** Which of an app's containers have gained or lost children, and when. */
class ChangeLog {
  #count = 0;
  #actedAt = -Infinity;
  readonly #paths: string[] = [];
  readonly #redraws = new QuickLRU<string, Redraws>({ maxSize: 256 });

  /** For `changedSince`. */
  get mark(): number {
    return this.#count;
  }

  /** The paths of the containers. Null if they are too many to tell. */
  changedSince(mark: number): Set<string> | null {
    if (this.#count - mark > maxChanges) return null;
    return new Set(Array.from({ length: this.#count - mark }, (_, at) => this.#paths[(mark + at) % maxChanges] ?? ""));
  }

  /** Whether the app keeps replacing the children of `parent`, and `child` is one that it put there. */
  keepsReplacing(parent: string, child: string): boolean {
    const last = this.#redraws.get(parent);
    if (!last || last.streak < restlessAfter || performance.now() - last.at > streakMs) return false;
    return last.added.some((paths) => paths?.has(child));
  }

  /** A redraw that follows an act is not the app's own doing. */
  noteAct(): void {
    this.#actedAt = performance.now();
  }

  note({ type, detail, path, child }: AccessibilityEvent): void {
    if (type !== "Object.ChildrenChanged") return;
    this.#paths[this.#count++ % maxChanges] = path;
    const [now, last] = [performance.now(), this.#redraws.get(path)];
    if (detail === "add") return void (child && last?.added[0].size !== maxChanges && last?.added[0].add(child));
    if (last && now - last.at < burstMs) return;
    const goesOn = last && now - last.at < streakMs && (last.streak >= restlessAfter || this.#actedAt < last.at);
    this.#redraws.set(path, { at: now, streak: goesOn ? last.streak + 1 : 1, added: [new Set(), last?.added[0]] });
  }
}

/** The first call for a peer starts the listening. */
export const changeLogOf = perObject((peer: Peer) => {
  const log = new ChangeLog();
  peer.on("event", (event) => log.note(event));
  return log;
});
