import { perObject } from "../base/memo.js";
import type { AccessibilityEvent } from "./events.js";
import type { Peer } from "./peer.js";

const maxHints = 5000;

/**
 * Where an app's popups may be. They can hang anywhere in its tree, or nowhere in it, so events point the way: what was
 * shown, added, focused or expanded since the last look, and what was a popup then.
 */
class PopupHints {
  /** Whether the whole tree was searched once, for a popup that opened before anyone listened. */
  searched = false;
  /** Each hint's number tells whether its event came again during a look. */
  readonly #paths = new Map<string, number>();
  #count = 0;

  note({ detail, on, path, child }: AccessibilityEvent): void {
    if (detail === "add" && child) this.#add(child);
    else if (on && ["showing", "focused", "expanded"].includes(detail)) this.#add(path);
  }

  /** `look` gives the paths that are popups. Hints are dropped only once it has succeeded, so looks may overlap. */
  async follow(look: (paths: string[]) => Promise<string[]>): Promise<void> {
    const followed = [...this.#paths];
    const popups = await look(followed.map(([path]) => path));
    for (const [path, count] of followed) if (this.#paths.get(path) === count) this.#paths.delete(path);
    for (const path of popups) this.#add(path);
  }

  #add(path: string): void {
    this.#paths.delete(path);
    this.#paths.set(path, ++this.#count);
    const [oldest] = this.#paths.keys();
    if (oldest && this.#paths.size > maxHints) this.#paths.delete(oldest);
  }
}

/** The first call for a peer starts the listening. */
export const popupHintsOf = perObject((peer: Peer) => {
  const hints = new PopupHints();
  peer.on("event", (event) => hints.note(event));
  return hints;
});
