import type { Node } from "../../../accessibility/node.js";
import { AppRecord, type Note, type Records } from "../../../accessibility/recording.js";
import { rhythmOf } from "../../../accessibility/rhythm.js";
import { filterAsync } from "../../../base/async.js";
import { TruepointError } from "../../../contract/errors.js";
import { limits } from "../../../contract/limits.js";
import type { ActChange, ActResult, Evidence } from "../../../contract/results/acts.js";
import type { ElementInfo } from "../../../contract/results/common.js";
import type { Scene, Surface } from "../../../desktops/desktop.js";
import { focusedWindow, surfaceIn } from "../../../desktops/scene.js";
import { toolkitOfApp } from "../../../targeting/binding/choose-toolkit.js";
import { locateIn } from "../../../targeting/placement/locate.js";
import type { Frame } from "../../../targeting/tree/element.js";
import { batched, slowest } from "../../../targeting/tree/event-timing.js";
import { type Context, refreshContext } from "../../context.js";
import { describeElement } from "../../targets/describe.js";
import { elementFindings } from "./elements.js";
import { type Finding, ranks } from "./finding.js";
import { ticking, untilQuiet, type Watched } from "./quiet.js";
import { Reader } from "./shown.js";
import { frameIfAny, windowFindings } from "./windows.js";

export interface Asked {
  /** Whether any change confirms the act. One with a goal of its own is judged by that. */
  readonly anyChangeConfirms: boolean;
  /** Whether what a new window holds is to be listed. */
  readonly listsWindows: boolean;
  /** Whether a tooltip is what the act is for. */
  readonly hovers: boolean;
}

/** Runs an act, and adds to its result what its app and the desktop have announced since it was sent. */
export function withChanges(first: Context, asked: Asked, act: () => Promise<ActResult>): Promise<ActResult> {
  const { accessibility, gate, progress } = first.services;
  return accessibility.recorder.during(
    () => progress.lastSentAt,
    async (records) => {
      const result = await act();
      if (progress.lastSentAt === null) return result;
      try {
        return await completed(first, asked, result, gate.sceneBeforeSending ?? first.cache.scene, records);
      } catch (error) {
        progress.check();
        // An act that was sent does not fail because its effect cannot be read.
        if (error instanceof TruepointError) return result;
        throw error;
      }
    },
  );
}

async function completed(
  first: Context,
  asked: Asked,
  result: ActResult,
  before: Scene,
  records: Records,
): Promise<ActResult> {
  const { services } = first;
  const acted = before.surfaces.find(({ id }) => id === result.window?.id) ?? null;
  const target = (result.element && services.refs.nodeOf(result.element.ref)) ?? null;
  const byDesktop = result.reason === "by_desktop";
  const watched = acted && !byDesktop ? await watchedApp(first, acted, target, records) : null;
  if (watched) await untilQuiet(services, watched, before);
  const clocks = watched ? await ticking(services, watched, target) : new Set<Note>();

  const context = await refreshContext(first);
  const ofApp = ({ surfaces }: Scene): Surface[] =>
    surfaces.filter(
      ({ id, kind, pid }) => id === acted?.id || (kind === "window" && pid !== null && pid === acted?.pid),
    );
  const stayed = ofApp(context.cache.scene).filter((window) => window.visible && surfaceIn(before, window));
  const answers = watched !== null && !watched.peers.some((peer) => peer.stalled);
  const frames = answers
    ? (await Promise.all(stayed.map((window) => frameIfAny(context, window)))).flatMap((each) => each ?? [])
    : [];

  const reader = new Reader(context);
  const where = {
    frames: new Map(frames.map(({ node, toolkit }) => [node.id, toolkit])),
    allStayed: frames.length === ofApp(before).length,
  };
  const looking = { context, reader, frames, where, target, hovers: asked.hovers };
  const inApp = await Promise.all(
    (frames.length > 0 ? (watched?.peers ?? []) : []).map((peer) => {
      const { notes, focused, since } = records.get(peer) ?? new AppRecord();
      const isClock = (note: Note): boolean => clocks.has(note) || clocks.has(notes.get(note.parent ?? "") as Note);
      return elementFindings(looking, peer, {
        notes: [...notes.values()].filter((note) => !isClock(note)),
        focused,
        since,
      });
    }),
  );
  const isRestless = (window: Surface): boolean => {
    const node = frames.find((frame) => frame.window === window)?.node;
    const note = node && records.get(node.peer)?.notes.get(node.path);
    return node !== undefined && (rhythmOf(node.peer).isRestless(node.path, "name") || clocks.has(note as Note));
  };
  const ofWindows = windowFindings(context, {
    before,
    focused: focusedWindow(first.cache.scene)?.id,
    acted,
    isRestless,
    reader: asked.listsWindows ? reader : null,
  });
  const findings = [...ofWindows, ...inApp.flatMap((each) => each.findings)].sort((a, b) => a.rank - b.rank);

  const telling = findings.filter(({ rank }) => rank !== ranks.mute);
  const isUntold = !telling.some(({ evidence }) => evidence) && result.evidence.every(({ kind }) => kind === "focus");
  const listed = isUntold ? findings.slice(0, telling.length + 1) : telling;
  const changes: ActChange[] = [];
  // In turn, so that refs are numbered as they are read.
  for (const finding of listed.slice(0, limits.actChanges)) changes.push(await finding.describe());
  const moreChanges = inApp.reduce((sum, { left }) => sum + left, listed.length - changes.length);
  const element = result.element && (await asItIsNow(context, frames, result.element));
  return {
    ...result,
    ...(asked.anyChangeConfirms && confirmation(result, findings)),
    element,
    changes: changes.some(({ kind }) => kind !== "focused" && kind !== "activated")
      ? changes
      : [...ownChange(result, element), ...changes],
    ...(moreChanges > 0 && { moreChanges }),
  };
}

/** A sandboxed app reaches the bus through a proxy, and a web page may live in a process of its own. */
async function watchedApp(context: Context, window: Surface, target: Node | null, records: Records): Promise<Watched> {
  const all = await context.cache.applications().catch(() => []);
  const byPid = await filterAsync(all, async ({ peer }) => window.pid !== null && (await peer.pid()) === window.pid);
  const isFrozen = byPid.some(({ peer }) => peer.stalled);
  const frame = isFrozen ? null : await frameIfAny(context, surfaceIn(context.cache.scene, window) ?? window);
  const apps = frame && byPid.length === 0 ? [frame.app] : byPid;
  const toolkits = await Promise.all(apps.filter(({ peer }) => !peer.stalled).map(toolkitOfApp)).catch(() => []);
  const peers = [...new Set([...apps.flatMap(({ peer }) => [peer, ...peer.plugs]), ...(target ? [target.peer] : [])])];
  const timings = [...toolkits, ...(frame ? [frame.toolkit] : [])].map(({ eventTiming }) => eventTiming);
  const timing = slowest(peers.length > toolkits.length ? [...timings, batched] : timings);
  const element = timing.heldMs > 0 && frame && target ? await locateIn([frame], target.fresh()) : null;
  return { window, peers, records, timing, flush: element?.toolkit.eventFlusher(element) ?? null };
}

/** Its box stays that at which it was worked. One that has gone stays as it was. */
async function asItIsNow(context: Context, frames: readonly Frame[], was: ElementInfo): Promise<ElementInfo> {
  const node = context.services.refs.nodeOf(was.ref);
  const element = node && !(await node.isHidden().catch(() => true)) && (await locateIn(frames, node));
  if (!element) return was;
  const { bounds, point, placement, visibility } = was;
  return { ...(await describeElement(context, element, false)), bounds, point, placement, visibility };
}

/** A toolkit may announce nothing of a change that was read from the target itself. */
function ownChange({ evidence }: ActResult, element: ElementInfo | null): ActChange[] {
  if (!element) return [];
  const { ref, role, name, states } = element;
  if (evidence.some(({ kind }) => kind === "existence")) return [{ kind: "went", element: { ref, role, name } }];
  const changed = !states.includes("password") && evidence.some(({ kind }) => kind === "state" || kind === "value");
  return changed ? [{ kind: "changed", element }] : [];
}

function confirmation({ effect, warnings }: ActResult, findings: readonly Finding[]): Partial<ActResult> {
  // A text that went in wrongly has changed the field too.
  if (effect === "confirmed" || warnings.some(({ kind }) => kind === "text_differs")) return {};
  const seen = findings.flatMap(({ evidence }): [string, Evidence][] =>
    evidence ? [[evidence.detail, evidence]] : [],
  );
  return seen.length > 0 ? { effect: "confirmed", evidence: [...new Map(seen).values()], escalation: undefined } : {};
}
