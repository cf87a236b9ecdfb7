import type { Button } from "../../contract/input.js";
import type { Point } from "../../geometry/spaces.js";

/** A little beyond the longest default for a double click, which is 500 ms. */
const doubleClick = { ms: 520, distance: 10 } as const;

const idleResetsApartMs = 1000;
/** Once one tooltip has shown, the next comes this soon. */
const tooltipMs = 60;

const apart = (a: Point<"layout">, b: Point<"layout">): number => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** What earlier acts mean for the next one. */
export class Pacing {
  /** Where raw input last put the pointer. */
  movedTo: Point<"layout"> | null = null;
  /** The raw clicks that a double click could pair with, and the latest in any case. That comes last. */
  #clicks: { point: Point<"layout">; button: Button; at: number }[] = [];
  #aimed: { point: Point<"layout">; pointer: Point<"layout"> | null } | null = null;
  /** When the handler of the latest action has run, or will. */
  actionRanAt = -Infinity;
  #idleResetAt = -Infinity;
  #movedAt = -Infinity;

  /** Notes an action whose handler runs only after `delayMs`. */
  acted(delayMs: number): void {
    this.actionRanAt = performance.now() + delayMs;
  }

  /** How long an act must wait, not to merge with the action of a call that was cancelled before that had run. */
  actionWaitMs(): number {
    return Math.max(0, this.actionRanAt - performance.now());
  }

  /** Whether it is time to restart the desktop's idle timer again. */
  mayResetIdleTimer(): boolean {
    if (performance.now() - this.#idleResetAt < idleResetsApartMs) return false;
    this.#idleResetAt = performance.now();
    return true;
  }

  /**
   * How long a raw click must wait, not to count as the second of a double click. A control may count its own clicks,
   * whatever was clicked in between. That does not matter to one that `takesEach` click alike.
   */
  doubleClickWaitMs(point: Point<"layout">, button: Button, count: number, takesEach = false): number {
    const pairing = this.#clicks
      .slice(takesEach ? -1 : 0)
      // Some toolkits miscount a double click that closely follows any click.
      .filter((each) => count > 1 || (each.button === button && apart(each.point, point) <= doubleClick.distance));
    return Math.max(0, ...pairing.map(({ at }) => at + doubleClick.ms - performance.now()));
  }

  /** How long it is until `ms` have passed since the last raw click. */
  waitAfterClickMs(ms: number): number {
    return Math.max(0, (this.#clicks.at(-1)?.at ?? -Infinity) + ms - performance.now());
  }

  /** Whether the pointer has been left alone for long enough to have brought up a tooltip. */
  get mayShowTooltip(): boolean {
    return performance.now() - this.#movedAt > tooltipMs;
  }

  moved(point: Point<"layout">, clicked: Button | null): void {
    this.movedTo = point;
    this.#movedAt = performance.now();
    this.#aimed = null;
    if (!clicked) return;
    const recent = this.#clicks.filter(({ at }) => this.#movedAt - at < doubleClick.ms);
    this.#clicks = [...recent, { point, button: clicked, at: this.#movedAt }];
  }

  /** Notes an action on `point`, which left the pointer at `pointer`. */
  aimed(point: Point<"layout">, pointer: Point<"layout"> | null): void {
    this.#aimed = { point, pointer };
  }

  /** Where an act without a position happens: at the point last clicked, unless the pointer has been moved since. */
  currentPoint(pointer: Point<"layout"> | null): Point<"layout"> | null {
    const aimed = this.#aimed;
    const unmoved = aimed && (!pointer || !aimed.pointer || apart(pointer, aimed.pointer) < 1);
    return unmoved ? aimed.point : (pointer ?? this.movedTo);
  }
}
