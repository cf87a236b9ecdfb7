import { Node } from "../../../accessibility/node.js";
import type { Peer } from "../../../accessibility/peer.js";
import type { AppRecord, Note } from "../../../accessibility/recording.js";
import { mapAsync } from "../../../base/async.js";
import { locateIn } from "../../../targeting/placement/locate.js";
import type { Element, Frame } from "../../../targeting/tree/element.js";
import { isAnonymous } from "../../../targeting/tree/naming.js";
import type { Context } from "../../context.js";
import { appearedFinding, appearedGroups, withoutRedrawn } from "./appeared.js";
import { changedFinding } from "./changed.js";
import { type Finding, ranks } from "./finding.js";
import { describeItem, isOnScreen, type Reader, wordsOf } from "./shown.js";
import { type Noted, sift } from "./sift.js";
import { neighbourNotes, newcomerNotes, popupNotes } from "./unannounced.js";
import { type Gone, goneIn, type Whereabouts } from "./went.js";

/** How many of what came, and of what changed, are placed. The rest are only counted. */
const maxPlaced = 100;

export interface Looking {
  readonly context: Context;
  readonly reader: Reader;
  /** Those of the app that were open before the act, still are, and are permitted. */
  readonly frames: readonly Frame[];
  readonly where: Whereabouts;
  /** What the act was aimed at. */
  readonly target: Node | null;
  /** Whether a tooltip is what the act is for. */
  readonly hovers: boolean;
}

export interface Heard extends Pick<AppRecord, "focused" | "since"> {
  readonly notes: readonly Note[];
}

/** What one program's notes come to. `left` counts those that were not looked into. */
export async function elementFindings(
  looking: Looking,
  peer: Peer,
  heard: Heard,
): Promise<{ findings: Finding[]; left: number }> {
  const { context, reader } = looking;
  const target = looking.target?.id ?? null;
  const { notes, focused } = heard;
  for (const { path, wasListed, presence, nameBefore } of notes)
    if (wasListed && presence?.now) reader.moved.set(peer.name + path, nameBefore);
  const sifted = await sift(peer, await withUnannounced(looking, peer, heard));
  const [came, changed, gone] = await Promise.all([
    placed(looking, sifted.came),
    placed(looking, sifted.changed),
    goneIn(context, sifted.went, looking.where),
  ]);
  const groups = await appearedGroups(reader, came);
  const { fresh, lost } = await withoutRedrawn(groups, gone);

  const told = new Set(fresh.flat().map(({ element }) => element.node.id));
  const findings = await mapAsync(fresh, (group) => appearedFinding(context, reader, group));
  const texts = new Set(await mapAsync(fresh.flat(), wordsOf));
  for (const finding of await mapAsync(changed, ([element, note]) => changedFinding(context, reader, element, note))) {
    if (!finding || told.has(finding.element.node.id)) continue;
    const { element } = finding;
    const words = await wordsOf({ element });
    // A run of text, its paragraph and what is named after that all announce the same words.
    if (words !== "" && texts.has(words) && finding.evidence?.kind === "value" && element.space.document) continue;
    texts.add(words);
    told.add(element.node.id);
    const wraps = !element.space.document && (await wrapsTarget(element, target));
    findings.push({ ...finding, rank: element.node.id === target ? ranks.target : wraps ? ranks.mute : finding.rank });
  }
  findings.push(...lost.map(wentFinding));

  const holder = await focusHolder(looking, peer, focused);
  if (holder && !told.has(holder.node.id) && !holder.lineage.some(({ node }) => node.id === target))
    findings.push(focusFinding(context, holder));
  const unplaced = [sifted.came, sifted.changed].reduce((sum, { length }) => sum + Math.max(0, length - maxPlaced), 0);
  return { findings, left: sifted.left + unplaced };
}

/** A control may lie in a second one of its role and name. */
async function wrapsTarget(element: Element, target: string | null): Promise<boolean> {
  const [only] = (await element.node.childCount()) === 1 ? await element.node.children() : [];
  return only?.id === target && (await only.role()) === (await element.node.role());
}

async function withUnannounced(looking: Looking, peer: Peer, { notes, since }: Heard): Promise<Note[]> {
  const { context, frames, target } = looking;
  const frame = frames.find(({ node }) => node.peer === peer);
  const isSilent = target?.peer === peer && frame?.toolkit.announcesNewControls === false;
  const now = isSilent ? await locateIn(frames, target.fresh()) : null;
  const found = await Promise.all([
    now ? neighbourNotes(now, context.services.progress.firstSentAt ?? since) : [],
    newcomerNotes(peer, notes, since),
    frame ? popupNotes(frame) : [],
  ]);
  const more = new Map(found.flat().map((note) => [note.path, note]));
  return [...more.values(), ...notes.filter(({ path }) => !more.has(path))];
}

async function placed({ frames, hovers }: Looking, all: readonly Noted[]): Promise<[Element, Note][]> {
  const pairs = await mapAsync(all.slice(0, maxPlaced), async ({ node, note }): Promise<[Element, Note][]> => {
    const element = await locateIn(frames, node);
    if (!element) return [];
    const passing =
      !hovers && (await Promise.all(element.lineage.map((each) => each.toolkit.isTooltip(each)))).includes(true);
    return passing ? [] : [[element, note]];
  });
  return pairs.flat();
}

function wentFinding({ element, isPopup }: Gone): Finding {
  return {
    rank: element.name === "" || isPopup ? ranks.mute : ranks.went,
    evidence: { kind: "existence", detail: "something has gone" },
    describe: async () => ({ kind: "went", element }),
  };
}

async function focusHolder(
  { context, frames }: Looking,
  peer: Peer,
  paths: readonly string[],
): Promise<Element | null> {
  for (const path of paths) {
    const node = new Node(peer, path);
    const element = (await node.states()).has("focused") ? await locateIn(frames, node) : null;
    if (element?.parent && !isAnonymous(await element.role()) && (await isOnScreen(context, element))) return element;
  }
  return null;
}

function focusFinding(context: Context, element: Element): Finding {
  return {
    rank: ranks.focus,
    evidence: null,
    describe: async () => ({ kind: "focused", element: await describeItem(context, { element }) }),
  };
}
