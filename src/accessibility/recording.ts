import { limits } from "../contract/limits.js";
import type { AccessibilityEvent } from "./events.js";
import { type Facet, facetOf, type SeenState, seenStateOf } from "./facets.js";
import { knownPart, lastKnownOf, noteShowing, type Rows } from "./last-known.js";
import type { Peer } from "./peer.js";
import { rhythmOf } from "./rhythm.js";

/** Of one app, in one act. */
const maxNotes = 5000;
/** A node that has sent this many events is being animated, and its further ones do not prolong the wait. */
const maxStirs = 8;
/** The focus often passes through containers on its way, or after it has arrived. */
const maxFocused = 4;
/** A clock shows itself within this time. */
const tickMs = 1100;
const tickingFacets = new Set<Facet>(["text", "name", "value", "children"]);

/** All that one node has announced during an act. */
export class Note {
  readonly facets = new Set<Facet>();
  /** Whether it was there before, and whether it is now. Null if it has neither come nor gone. */
  presence: { readonly before: boolean; now: boolean } | null = null;
  /** What gained or lost it. */
  parent: string | null = null;
  /** Whether that container keeps changing its children by itself. */
  inRestless = false;
  /** Whether it is known to have been in some container before. */
  wasListed = false;
  /** Whether it is the outermost node of a menu or another popup. */
  isPopup = false;
  /** How each state was before its first event. */
  readonly statesBefore = new Map<SeenState, boolean>();
  /** Undefined where it is not known. */
  nameBefore: string | undefined;
  valueBefore: number | undefined;
  /** Of a list: its `rowsOf` when it first announced that they have changed. */
  rowsBefore: Rows | undefined;
  /** These are only compared, and are never given out. */
  deleted = "";
  inserted = "";
  events = 0;
  /** When it would change again if it were a clock. Null where it is known not to be one. */
  nextTickAt: number | null = null;
  lastAt = 0;

  constructor(readonly path: string) {}

  /** Whether its text was only replaced with the same. */
  get keptItsText(): boolean {
    return this.deleted !== "" && this.deleted === this.inserted;
  }

  /** A toolkit may announce as many spaces as a text had characters, and one more, when all of it is replaced. */
  get mayHaveKeptItsText(): boolean {
    const [was, is] = [this.deleted.length, this.inserted.length];
    // Each is a deletion and, unless the new text is empty, an insertion.
    const replacements = is > 0 ? this.events / 2 : this.events;
    return /^ +$/.test(this.deleted) && was - is === replacements;
  }

  appear(now: boolean): void {
    (this.presence ??= { before: !now, now }).now = now;
  }
}

/** What one app has announced during an act. */
export class AppRecord {
  readonly since = performance.now();
  readonly notes = new Map<string, Note>();
  /** What got the focus, the latest first. */
  focused: string[] = [];
  /** When it last announced anything but a move of the focus. */
  stirredAt: number | null = null;
  /** When it last announced a window, which the desktop lists only once that is drawn. */
  windowAt: number | null = null;

  noteOf(path: string): Note {
    const note = this.notes.get(path) ?? new Note(path);
    if (this.notes.size < maxNotes) this.notes.set(path, note);
    return note;
  }
}

export type Records = ReadonlyMap<Peer, AppRecord>;

/** Sorts the apps' events into those that an act can have caused, and those that they send by themselves. */
export class Recorder {
  /** Since when texts and values have been heard. */
  hearsSince = Infinity;
  #act: { readonly sentAt: () => number | null; readonly records: Map<Peer, AppRecord> } | null = null;
  #lastSentAt = -Infinity;

  /** Keeps what the apps announce from the act's first sending until `work` is done. Acts run one at a time. */
  async during<T>(sentAt: () => number | null, work: (records: Records) => Promise<T>): Promise<T> {
    const act = (this.#act = { sentAt, records: new Map<Peer, AppRecord>() });
    try {
      return await work(act.records);
    } finally {
      if (this.#act === act) this.#act = null;
      this.#lastSentAt = sentAt() ?? this.#lastSentAt;
    }
  }

  hear(peer: Peer, event: AccessibilityEvent): void {
    const { type, path, child, text } = event;
    const [facet, now, sentAt] = [facetOf(event), performance.now(), this.#act?.sentAt() ?? null];
    const record = sentAt === null ? null : (this.#act?.records.get(peer) ?? new AppRecord());
    if (record) this.#act?.records.set(peer, record);
    if (record && type === "Window.Create" && text) record.windowAt = now;
    if (record && facet === "focus") record.focused = [child ?? path, ...record.focused].slice(0, maxFocused);
    if (facet === null || facet === "focus") return;
    if (facet === "load") rhythmOf(peer).noteLoad();

    const before = { ...lastKnownOf(peer).get(facet === "children" && child ? child : path) };
    if (!learn(peer, facet, event)) return;
    // A toolkit may say that a control shows whenever it is told to show it.
    if (event.detail === "showing" && event.on && (before.showsSince ?? Infinity) < (sentAt ?? now)) return;
    const nextTickAt = record && tickingFacets.has(facet) ? this.#nextTick(peer, path, facet) : null;
    const restless = rhythmOf(peer).note(path, facet, sentAt ?? this.#lastSentAt, record !== null);
    if (!record || (restless && facet !== "children")) return;

    const note = record.noteOf(path);
    if (note.events === 0) note.nextTickAt = nextTickAt;
    if ((facet === "name" || facet === "choice") && !note.facets.has("name")) note.nameBefore ??= before.name;
    if (facet === "value" && !note.facets.has("value")) note.valueBefore = before.value;
    if (!restless && note.events++ < maxStirs) record.stirredAt = now;
    if (facet === "rows") note.rowsBefore ??= lastKnownOf(peer).rowsOf(path);
    note.lastAt = now;
    note.facets.add(facet);
    if (facet !== "children") return add(note, facet, event);
    if (!child) return;
    const own = record.noteOf(child);
    if (own.parent === null) Object.assign(own, { wasListed: before.listed === true, inRestless: restless });
    own.nameBefore ??= before.name;
    // A list hands the widgets that it has taken out to other rows, and announces nothing of them meanwhile.
    if (own.wasListed && own.nameBefore) own.facets.add("name");
    own.parent = path;
    own.appear(event.detail === "add");
  }

  #nextTick(peer: Peer, path: string, facet: Facet): number | null {
    const rhythm = rhythmOf(peer);
    const now = performance.now();
    const periodMs = rhythm.suspectedPeriod(path, facet);
    if (periodMs !== null) return now + periodMs;
    return now - Math.max(this.hearsSince, rhythm.since) < tickMs ? now + tickMs : null;
  }
}

/** Whether an event is news. A toolkit may announce all of a widget's states, and the widget itself, when one changes. */
function learn(peer: Peer, facet: Facet, event: AccessibilityEvent): boolean {
  const { path, child, detail, on, text } = event;
  const all = lastKnownOf(peer);
  const state = facet === "state" && seenStateOf(event);
  if (state) {
    const known = all.of(path);
    const isNews = (state === "sensitive" ? known.states?.enabled : known.states?.has(state)) !== on;
    known.states = known.states?.with(state, on);
    return isNews;
  }
  if (facet === "value") all.of(path).value = undefined;
  if (facet === "presence") noteShowing(all.of(path), detail === "showing" && on);
  if (facet === "name" && text) {
    const [known, name] = [all.of(path), knownPart(text)];
    const isNews = known.name !== name || name !== text.trim();
    known.name = name;
    return isNews;
  }
  if (facet !== "children" || !child) return true;
  const wasThere = all.get(child)?.listed ?? (all.get(path)?.children ? false : undefined);
  all.of(child).listed = detail === "add";
  if (detail !== "add") noteShowing(all.of(child), false);
  return wasThere !== (detail === "add");
}

function add(note: Note, facet: Facet, event: AccessibilityEvent): void {
  const { detail, on, text } = event;
  const state = facet === "state" && seenStateOf(event);
  if (state && !note.statesBefore.has(state)) note.statesBefore.set(state, !on);
  if (facet === "presence") note.appear(detail === "showing" && on);
  if (facet === "load") note.presence = { before: false, now: true };
  if (facet !== "text") return;
  const side = detail === "delete" ? "deleted" : "inserted";
  if (note[side].length < limits.typedCharacters) note[side] += text;
}
