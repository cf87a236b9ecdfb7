import { Node } from "../../../accessibility/node.js";
import type { Peer } from "../../../accessibility/peer.js";
import { Note } from "../../../accessibility/recording.js";
import { mapAsync } from "../../../base/async.js";
import type { Role } from "../../../contract/roles.js";
import { locate } from "../../../targeting/placement/locate.js";
import type { Element, Frame } from "../../../targeting/tree/element.js";
import { isAnonymous, isPassword, nameOf } from "../../../targeting/tree/naming.js";
import type { Context } from "../../context.js";
import { changedFinding } from "./changed.js";
import { type Finding, ranks } from "./finding.js";
import { describeWithWords, isOnScreen, type Reader } from "./shown.js";
import { type Noted, sift } from "./sift.js";
import { popupChanges } from "./popups.js";
import { type Gone, goneIn, lookOf, type Whereabouts } from "./went.js";

/** How many of what came, and of what changed, are placed. The rest are only counted. */
const maxPlaced = 100;
const overRoles = new Set<Role>(["dialog", "alert", "menu"]);

export interface Looking {
  readonly context: Context;
  readonly reader: Reader;
  /** Those of the app that were open before the act, still are, and are permitted. */
  readonly frames: readonly Frame[];
  readonly where: Whereabouts;
  /** The id of the node that the act was aimed at. */
  readonly target: string | null;
  /** Whether a tooltip is what the act is for. */
  readonly hovers: boolean;
}

export async function locateIn(frames: readonly Frame[], node: Node): Promise<Element | null> {
  return (await Promise.all(frames.map((frame) => locate(frame, node)))).find(Boolean) ?? null;
}

/** What one program's notes come to. `left` counts those that were not looked into. */
export async function elementFindings(
  looking: Looking,
  peer: Peer,
  notes: readonly Note[],
  focused: readonly string[],
): Promise<{ findings: Finding[]; left: number }> {
  const { context, reader, target } = looking;
  for (const { path, wasListed, presence, nameBefore } of notes)
    if (wasListed && presence?.now) reader.moved.set(peer.name + path, nameBefore);
  const sifted = await sift(peer, await withPopups(looking, peer, notes));
  const [came, changed, gone] = await Promise.all([
    placed(looking, sifted.came),
    placed(looking, sifted.changed),
    goneIn(context, sifted.went, looking.where),
  ]);
  const groups = await appearedGroups(looking, came);
  const { fresh, lost } = await withoutRedrawn(groups, gone);

  const told = new Set(fresh.flat().map(({ node }) => node.id));
  const findings = await mapAsync(fresh, (group) => appearedFinding(looking, group));
  const texts = new Set(await mapAsync(fresh.flat(), wordsOf));
  for (const finding of await mapAsync(changed, ([element, note]) => changedFinding(context, reader, element, note))) {
    if (!finding || told.has(finding.element.node.id)) continue;
    const { element } = finding;
    const words = await wordsOf(element);
    // A run of text, its paragraph and what is named after that all announce the same words.
    if (words !== "" && texts.has(words) && finding.evidence?.kind === "value" && element.space.document) continue;
    texts.add(words);
    told.add(element.node.id);
    findings.push(element.node.id === target ? { ...finding, rank: ranks.target } : finding);
  }
  findings.push(...lost.map(wentFinding));

  const holder = await focusHolder(looking, peer, focused);
  if (holder && !told.has(holder.node.id) && !holder.lineage.some(({ node }) => node.id === target))
    findings.push(focusFinding(context, holder));
  const unplaced = [sifted.came, sifted.changed].reduce((sum, { length }) => sum + Math.max(0, length - maxPlaced), 0);
  return { findings, left: sifted.left + unplaced };
}

async function withPopups({ frames }: Looking, peer: Peer, notes: readonly Note[]): Promise<Note[]> {
  const frame = frames.find(({ node }) => node.peer === peer);
  const { opened = [], closed = [] } = frame ? await popupChanges(frame) : {};
  const ofPopups = [...opened, ...closed].map((node) => {
    const note = new Note(node.path);
    note.isPopup = true;
    note.appear(opened.includes(node));
    return note;
  });
  return [...ofPopups, ...notes.filter(({ path }) => !ofPopups.some((note) => note.path === path))];
}

const wordsOf = async (element: Element): Promise<string> =>
  (await nameOf(element)) || element.toolkit.looseText(element);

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

/** What has appeared in one container or one popup is one change. */
async function appearedGroups({ reader }: Looking, came: readonly [Element, Note][]): Promise<Element[][]> {
  const families = new Map<string, Element[]>();
  for (const [element, note] of came) {
    const { parent, space } = element;
    if (!parent || (await isPassword(parent))) continue;
    if (note.inRestless && !overRoles.has(await element.role())) continue;
    const key = space.popup && !parent.space.popup ? space.popup.id : parent.node.id;
    families.set(key, [...(families.get(key) ?? []), element]);
  }
  const groups = await mapAsync([...families.values()], async (roots) =>
    (await mapAsync(roots.toSorted(inReadingOrder), (root) => reader.shownIn(root))).flat(),
  );
  return groups.filter(({ length }) => length > 0);
}

const inReadingOrder = ({ box: a }: Element, { box: b }: Element): number => (a && b ? a.y - b.y || a.x - b.x : 0);

/** What was only built anew has neither come nor gone. */
async function withoutRedrawn(groups: Element[][], gone: Gone[]): Promise<{ fresh: Element[][]; lost: Gone[] }> {
  const looksOf = async (element: Element): Promise<string[]> => {
    const { node } = element;
    const [role, name, states, words] = await Promise.all([node.role(), node.name(), node.states(), wordsOf(element)]);
    return words ? [lookOf(role, name, states)] : [];
  };
  const looks = await mapAsync(groups, async (group) => (await mapAsync(group, looksOf)).flat());
  const [were, are] = [new Set(gone.flatMap((each) => each.looks)), new Set(looks.flat())];
  const isOld = (own: string[] = []): boolean => own.length > 0 && own.every((look) => were.has(look));
  const fresh = groups.filter((_, index) => !isOld(looks[index]));
  const names = new Set(await mapAsync(groups.flat(), nameOf));
  // What cannot be named has been replaced, if anything came.
  const isReplaced = ({ element: { name }, looks: [look = ""] }: Gone): boolean =>
    name === "" ? groups.length > 0 : are.has(look) || names.has(name);
  return { fresh, lost: gone.filter((each) => !isReplaced(each)) };
}

async function appearedFinding({ context, reader }: Looking, group: Element[]): Promise<Finding> {
  const [first, ...rest] = group as [Element, ...Element[]];
  const isOver = first.space.popup !== null || overRoles.has(await first.role());
  const rank = isOver ? ranks.over : (await isOnScreen(context, first)) ? ranks.appeared : ranks.offScreen;
  return {
    rank,
    evidence: { kind: "existence", detail: "something appeared" },
    describe: async () => ({
      kind: "appeared",
      element: await describeWithWords(context, first),
      ...(await reader.describe(rest)),
    }),
  };
}

function wentFinding({ element }: Gone): Finding {
  return {
    rank: element.name === "" ? ranks.minor : ranks.went,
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
    describe: async () => ({ kind: "focused", element: await describeWithWords(context, element) }),
  };
}
