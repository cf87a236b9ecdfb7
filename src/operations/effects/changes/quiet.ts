import { isDeepStrictEqual } from "node:util";
import type { Node } from "../../../accessibility/node.js";
import type { Peer } from "../../../accessibility/peer.js";
import type { Note, Records } from "../../../accessibility/recording.js";
import { jitterMs, rhythmOf } from "../../../accessibility/rhythm.js";
import { idleCheckMs } from "../../../desktops/apps/idle.js";
import type { Scene, Surface } from "../../../desktops/desktop.js";
import { surfaceIn } from "../../../desktops/scene.js";
import { batched, slowest } from "../../../targeting/tree/event-timing.js";
import type { EventTiming } from "../../../targeting/tree/profile.js";
import type { Services } from "../../context.js";

/** The most that an app is given to come to rest, and one that did not the last time, as a video player never does. */
const maxMs = { usual: 2000, restless: 300 };
/** How long a window that was announced may take to be drawn. */
const drawingMs = 1000;

const neverRest = new WeakSet<Peer>();

export interface Watched {
  readonly window: Surface;
  readonly peers: readonly Peer[];
  readonly records: Records;
  readonly timing: EventTiming;
  /** Makes the app send the events that it holds back. */
  readonly flush: (() => Promise<void>) | null;
}

function latest({ peers, records }: Watched, time: "stirredAt" | "windowAt"): number {
  return Math.max(...peers.map((peer) => records.get(peer)?.[time] ?? -Infinity));
}

/** Resolves once the app has finished with the act, and a window that it has announced is drawn. */
export async function untilQuiet(services: Services, watched: Watched, before: Scene): Promise<void> {
  const { gate, progress } = services;
  const { peers, timing, flush } = watched;
  const patient = slowest([timing, batched]);
  const prompt = flush ? { ...timing, firstMs: Math.max(timing.firstMs, timing.heldMs), heldMs: 0 } : timing;
  const rested = await untilAtRest(services, watched, prompt);
  // An app's own timers can make it later than its toolkit.
  const lateMs = Math.max(patient.firstMs, patient.heldMs);
  const mayBeLate = peers.map((peer) => rhythmOf(peer).noteRest(lateMs)).includes(false);
  if (rested && mayBeLate && !isDeepStrictEqual(prompt, patient)) await untilAtRest(services, watched, patient);
  if (peers.some((peer) => peer.stalled)) return;

  const isNew = ({ id, kind }: Surface): boolean => kind !== "panel" && !surfaceIn(before, { id });
  const leftMs = latest(watched, "windowAt") + drawingMs - performance.now();
  if (leftMs > 0) await progress.poll(async () => (await gate.scene()).surfaces.some(isNew), leftMs);
}

/** Waits until the app has handled the input, sleeps again, and has announced nothing for a moment. False if it never slept. */
async function untilAtRest(services: Services, watched: Watched, timing: EventTiming): Promise<boolean> {
  const { idleness, pacing, progress } = services;
  const { window, peers } = watched;
  const isRestless = peers.length === 0 || peers.some((peer) => neverRest.has(peer));
  const start = performance.now();
  const deadline = start + maxMs.usual;
  const restBy = isRestless ? start + maxMs.restless : deadline;
  const sentAt = Math.max(progress.lastSentAt ?? start, pacing.actionRanAt);
  const dueAt = (): number => {
    const stirredAt = latest(watched, "stirredAt");
    const quietAt = stirredAt === -Infinity ? sentAt + timing.firstMs : stirredAt + timing.nextMs;
    return Math.min(Math.max(quietAt, sentAt + timing.heldMs), deadline);
  };

  for (;;) {
    if (peers.some((peer) => peer.stalled)) return false;
    // To see that it sleeps takes a moment, which counts towards the wait.
    const earlyMs = dueAt() - idleCheckMs - performance.now();
    if (earlyMs > 0) await progress.sleep(Math.min(earlyMs, timing.nextMs));
    await watched.flush?.();
    if (watched.flush || idleness.seenAt(window) < dueAt())
      await idleness.until([window], Math.max(0, restBy - performance.now()));
    const rested = performance.now() < restBy;
    await Promise.all(peers.map((peer) => peer.roundTrip().catch(() => {})));
    if (performance.now() < dueAt()) {
      // Past its time to rest, nothing else here takes any time.
      if (!rested) await progress.sleep(Math.min(dueAt() - performance.now(), timing.nextMs));
      continue;
    }
    // One that is still announcing changes is at work, and will rest again.
    const spins = !rested && (isRestless || performance.now() - latest(watched, "stirredAt") > drawingMs);
    for (const peer of peers) neverRest[spins ? "add" : "delete"](peer);
    return rested;
  }
}

/**
 * Where all that has changed may be a clock, because the app has not been heard for long enough to tell, this waits for
 * the next tick. It gives the notes of what then changed again.
 */
export async function ticking(
  { progress }: Services,
  { peers, records }: Watched,
  target: Node | null,
): Promise<Set<Note>> {
  // What a container has lost says so too.
  const own = peers.flatMap((peer) =>
    [...(records.get(peer)?.notes.values() ?? [])]
      .filter(({ events, parent }) => events > 0 && parent === null)
      .map((note) => ({ peer, note })),
  );
  if (own.length === 0 || own.some(({ note }) => note.nextTickAt === null)) return new Set();
  // A field changes by what is typed into it.
  const isTarget = own.some(({ peer, note }) => peer === target?.peer && note.path === target.path);
  if (isTarget && (await target?.states())?.has("editable")) return new Set();
  const start = performance.now();
  const again = (): Note[] => own.map(({ note }) => note).filter(({ lastAt }) => lastAt > start);
  const dueAt = Math.max(...own.map(({ note }) => note.nextTickAt ?? 0)) + jitterMs;
  await progress.poll(() => again().length === own.length, Math.max(0, dueAt - start));
  for (const { peer, note } of own) if (note.lastAt <= start) rhythmOf(peer).noteNoClock(note.path);
  return new Set(again());
}
