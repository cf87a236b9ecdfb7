import QuickLRU from "quick-lru";
import { perObject } from "../base/memo.js";
import type { Facet } from "./facets.js";

/** Events within this time of the first are one change. */
const burstMs = 50;
/** What changes more rarely than this counts as restless only at the moments that its period foretells. */
const tickerMs = 2500;
/** A ticker that has missed this many turns has stopped. */
const missedTurns = 3;
/** How far a timer may be off. */
export const jitterMs = 150;
/** What an act causes comes within this time, or else is the first change since the act. */
const aftermathMs = 250;
/** How near to a second apart changes must be to count as a clock's, though an act may have caused each. */
const clockJitterMs = 30;

interface Beats {
  /** When it last changed, whatever the cause, and how many times in a row that was a second after the time before. */
  at: number;
  seconds: number;
  /** When it last changed by itself, and how long that was after the time before. */
  ownAt: number | null;
  periodMs: number | null;
  /** Whether the latest change came in step with those before it. */
  restless: boolean;
}

function isInStep({ ownAt, periodMs }: Beats, now: number): boolean {
  if (ownAt === null || periodMs === null) return false;
  const gap = now - ownAt;
  return periodMs <= tickerMs ? gap <= missedTurns * periodMs + jitterMs : Math.abs(gap - periodMs) <= jitterMs;
}

/** What an app changes by itself, as a clock or a ticker: a facet of a node that has changed twice with no act to cause it. */
class Rhythm {
  /** Since when the app, or the page that it loaded last, has been heard. */
  since = performance.now();
  readonly #beats = new QuickLRU<string, Beats>({ maxSize: 1024 });
  /** The nodes that were waited for to tick again, and did not. */
  readonly #noClocks = new QuickLRU<string, true>({ maxSize: 1024 });
  #rest: { readonly at: number; readonly lateMs: number } | null = null;
  #answersLate = false;

  /** A new page has timers of its own. */
  noteLoad(): void {
    [this.since, this.#rest, this.#answersLate] = [performance.now(), null, false];
  }

  /**
   * Notes that it seems to have finished with an act. A change within `lateMs` will show that it had not. True if it has
   * seemed so before, and never wrongly.
   */
  noteRest(lateMs: number): boolean {
    const isReliable = this.#rest !== null && !this.#answersLate;
    this.#rest = { at: performance.now(), lateMs };
    return isReliable;
  }

  noteNoClock(path: string): void {
    this.#noClocks.set(path, true);
  }

  /** Whether this change is in step with earlier ones. `sentAt` is when the latest act last sent something. */
  note(path: string, facet: Facet, sentAt: number, inAct: boolean): boolean {
    const [key, now] = [`${facet} ${path}`, performance.now()];
    const beats = this.#beats.get(key) ?? { at: -Infinity, seconds: 0, ownAt: null, periodMs: null, restless: false };
    const gap = now - beats.at;
    if (gap < burstMs && beats.at >= sentAt) return beats.restless;
    beats.seconds = Math.abs(gap - 1000) <= clockJitterMs ? beats.seconds + 1 : 0;
    beats.restless = isInStep(beats, now) || beats.seconds >= 2;
    const isOwn = now - sentAt > aftermathMs && (!inAct || beats.at >= sentAt);
    if (isOwn || beats.restless) {
      beats.periodMs = beats.seconds >= 2 ? gap : beats.ownAt === null ? null : now - beats.ownAt;
      beats.ownAt = now;
    }
    const rest = this.#rest;
    if (!beats.restless && rest && rest.at >= sentAt && now - rest.at < rest.lateMs) this.#answersLate = true;
    beats.at = now;
    this.#beats.set(key, beats);
    return beats.restless;
  }

  /** Whether a change of it just now would be its own doing. */
  isRestless(path: string, facet: Facet): boolean {
    const beats = this.#beats.get(`${facet} ${path}`);
    return beats !== undefined && isInStep(beats, performance.now());
  }

  /** The period that it would have, if a change of it just now may be the next of a ticker that is not yet known. */
  suspectedPeriod(path: string, facet: Facet): number | null {
    const { at = -Infinity, ownAt = null } = this.#beats.get(`${facet} ${path}`) ?? {};
    const gap = performance.now() - at;
    const maySecond = Math.abs(gap - 1000) <= jitterMs && !this.#noClocks.has(path);
    return (ownAt === at && gap <= tickerMs / 2) || maySecond ? gap : null;
  }
}

export const rhythmOf = perObject(() => new Rhythm());
