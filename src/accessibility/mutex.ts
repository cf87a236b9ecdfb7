import pLimit from "p-limit";
import { perObject } from "../base/memo.js";
import type { Peer } from "./peer.js";

/** A mutex for each app, under which work of one kind runs one at a time. */
export function mutexPerPeer(): <T>(peer: Peer, work: () => Promise<T>) => Promise<T> {
  const mutexOf = perObject(() => pLimit(1));
  return (peer, work) => mutexOf(peer)(work);
}
