import pLimit, { type LimitFunction } from "p-limit";
import type { Peer } from "./peer.js";

/** A queue for each app, in which work of one kind runs one at a time. */
export function mutexPerPeer(): <T>(peer: Peer, work: () => Promise<T>) => Promise<T> {
  const queues = new WeakMap<Peer, LimitFunction>();
  return (peer, work) => {
    const queue = queues.get(peer) ?? pLimit(1);
    queues.set(peer, queue);
    return queue(work);
  };
}
