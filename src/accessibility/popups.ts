import type { Peer } from "./peer.js";
export function watchForPopups(_p: Peer): void {}
