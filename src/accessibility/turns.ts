import type { Peer } from "./peer.js";

/** A queue for each app, in which work of one kind runs one at a time. */
export function turnsForEach(): <T>(peer: Peer, work: () => Promise<T>) => Promise<T> {
  const lasts = new WeakMap<Peer, Promise<unknown>>();
  const forget = (): void => {};
  return (peer, work) => {
    const turn = (lasts.get(peer) ?? Promise.resolve()).then(work);
    lasts.set(peer, turn.then(forget, forget));
    return turn;
  };
}
