import QuickLRU from "quick-lru";
import { perObject } from "../../base/memo.js";
import type { Point } from "../../geometry/spaces.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Padding } from "./find-padding.js";

/** How long a doubtful answer of the pixels stands, or their having none. The picture may have been a frame behind. */
const doubtfulMs = 2000;
const trustedMs = 30_000;
const maxSize = 10_000;

/** An app's paddings as the screen showed them, by their drift's key. No box is ever kept. */
class Paddings {
  readonly #current = new QuickLRU<string, Point<"toolkit"> | null>({ maxSize });
  readonly #last = new QuickLRU<string, { padding: Point<"toolkit">; isTrusted: boolean }>({ maxSize });

  /** Whether the pixels have been asked lately. */
  has(key: string): boolean {
    return this.#current.has(key);
  }

  get(key: string): Point<"toolkit"> | null {
    return this.#current.get(key) ?? null;
  }

  /** An unlikely padding is trusted once two pictures have shown it. */
  noteSeen(key: string, padding: Padding): void {
    const last = this.#last.get(key)?.padding;
    const isRepeated = last !== undefined && Math.abs(last.x - padding.x) <= 1 && Math.abs(last.y - padding.y) <= 1;
    const isTrusted = padding.likely || isRepeated;
    this.#last.set(key, { padding, isTrusted });
    this.#current.set(key, padding, { maxAge: isTrusted ? trustedMs : doubtfulMs });
  }

  /** A picture that shows nothing, as under a menu, says nothing against a trusted padding. */
  noteUnseen(key: string): void {
    const last = this.#last.get(key);
    this.#current.set(key, last?.isTrusted ? last.padding : null, { maxAge: doubtfulMs });
  }
}

const paddingsOfPeer = perObject(() => new Paddings());

export const paddingsOf = ({ node }: Element): Paddings => paddingsOfPeer(node.peer);
