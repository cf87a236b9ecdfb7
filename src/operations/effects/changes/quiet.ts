import type { Peer } from "../../../accessibility/peer.js";
import type { Note, Records } from "../../../accessibility/recording.js";
import { jitterMs } from "../../../accessibility/rhythm.js";
import type { Scene, Surface } from "../../../desktops/desktop.js";
import { surfaceIn } from "../../../desktops/scene.js";
import type { Services } from "../../context.js";

/** An app that has announced nothing is given this long after the input. */
const silentMs = 100;
/** Longer than two frames. */
const quietMs = 40;
/** The most that an app is given to come to rest, and one that did not the last time, as a video player never does. */
const maxMs = { usual: 2000, restless: 300 };
/** How long a window that was announced may take to be drawn. */
const drawingMs = 1000;

const neverRest = new WeakSet<Peer>();

export interface Watched {
  readonly window: Surface;
  readonly peers: readonly Peer[];
  readonly records: Records;
  /** How long its toolkit may hold events back. */
  readonly eventDelayMs: number;
}

/** Resolves once the app has handled the input, sleeps again, and has announced nothing for a moment. */
export async function untilQuiet(services: Services, watched: Watched, before: Scene): Promise<void> {
  const { gate, progress } = services;
  const { window, peers, records, eventDelayMs } = watched;
  const latest = (time: "stirredAt" | "windowAt"): number =>
    Math.max(...peers.map((peer) => records.get(peer)?.[time] ?? -Infinity));
  const isRestless = peers.length === 0 || peers.some((peer) => neverRest.has(peer));
  const start = performance.now();
  const deadline = start + maxMs.usual;
  const restBy = isRestless ? start + maxMs.restless : deadline;
  const sentAt = progress.lastSentAt ?? start;

  for (;;) {
    if (peers.some((peer) => peer.stalled)) return;
    await gate.untilIdle([window], Math.max(0, restBy - performance.now()));
    const rested = performance.now() < restBy;
    await Promise.all(peers.map((peer) => peer.roundTrip().catch(() => {})));
    const stirredAt = latest("stirredAt");
    const least = Math.max(eventDelayMs, stirredAt === -Infinity ? silentMs : 0);
    const waitMs = Math.min(Math.max(sentAt + least, stirredAt + quietMs), deadline) - performance.now();
    if (waitMs > 0) {
      await progress.sleep(waitMs);
      continue;
    }
    // One that is still announcing changes is at work, and will rest again.
    const spins = !rested && (isRestless || performance.now() - stirredAt > drawingMs);
    for (const peer of peers) neverRest[spins ? "add" : "delete"](peer);
    break;
  }

  const isNew = ({ id, kind }: Surface): boolean => kind !== "panel" && !surfaceIn(before, { id });
  const leftMs = latest("windowAt") + drawingMs - performance.now();
  if (leftMs > 0) await progress.poll(async () => (await gate.scene()).surfaces.some(isNew), leftMs);
}

/**
 * Where all that has changed may be a clock, because the app has not been heard for long enough to tell, this waits for
 * the next tick. It gives the notes of what then changed again.
 */
export async function ticking({ progress }: Services, { peers, records }: Watched): Promise<Set<Note>> {
  const notes = peers
    .flatMap((peer) => [...(records.get(peer)?.notes.values() ?? [])])
    .filter(({ events }) => events > 0);
  // What a container has lost says so too.
  const own = notes.filter(({ parent }) => parent === null);
  if (own.length === 0 || own.some(({ nextTickAt }) => nextTickAt === null)) return new Set();
  const start = performance.now();
  const again = (): Note[] => own.filter(({ lastAt }) => lastAt > start);
  const dueAt = Math.max(...own.map(({ nextTickAt }) => nextTickAt ?? 0)) + jitterMs;
  await progress.poll(() => again().length === own.length, Math.max(0, dueAt - start));
  return new Set(again());
}
