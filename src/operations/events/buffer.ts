import type { Peer } from "../../accessibility/peer.js";
import type { EventKind } from "../../contract/events.js";
import type { Surface } from "../../desktops/desktop.js";

/** What is noted of an event. The rest is read when it is polled, so that a flood costs next to nothing. */
export type Note = { readonly kind: EventKind; readonly time: number; readonly detail: string | null } & (
  { readonly peer: Peer; readonly path: string } | { readonly window: Surface }
);

interface Queue {
  readonly notes: Map<string, Note & { order: number }>;
  dropped: number;
}

/** A bounded queue for each source, so that one app's flood pushes out no other's events. */
export class EventBuffer {
  readonly #queues = new Map<string, Queue>();
  #count = 0;

  constructor(private readonly capacity: number) {}

  /** A note with the `key` of one that is waiting takes its place, at the end. */
  add(source: string, note: Note, key: string | null): void {
    const queue = this.#queues.get(source) ?? { notes: new Map(), dropped: 0 };
    this.#queues.set(source, queue);
    const order = ++this.#count;
    queue.notes.delete(key ?? "");
    queue.notes.set(key ?? String(order), { ...note, order });
    const [oldest] = queue.notes.size > this.capacity ? queue.notes.keys() : [];
    if (oldest !== undefined && queue.notes.delete(oldest)) queue.dropped++;
  }

  /** The oldest notes of the wanted sources, each in its turn. The other sources' are forgotten. */
  take(wanted: (source: string) => boolean, limit: number): { notes: Note[]; dropped: number; left: number } {
    for (const source of this.#queues.keys()) if (!wanted(source)) this.#queues.delete(source);
    const queues = [...this.#queues.values()];
    const captured: (Note & { order: number })[] = [];
    while (captured.length < limit && queues.some(({ notes }) => notes.size > 0)) {
      for (const { notes } of queues) {
        const [first] = captured.length < limit ? notes : [];
        if (first && notes.delete(first[0])) captured.push(first[1]);
      }
    }
    const dropped = queues.reduce((sum, queue) => sum + queue.dropped, 0);
    for (const queue of queues) queue.dropped = 0;
    const left = queues.reduce((sum, { notes }) => sum + notes.size, 0);
    return { notes: captured.sort((a, b) => a.order - b.order), dropped, left };
  }
}
