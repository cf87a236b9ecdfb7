import { isDeepStrictEqual } from "node:util";
import { Frozen } from "./observer/observer.js";
import { type Click, type Move, wentByAction } from "./records.js";
import { type Both, onBoth, type Side } from "./side.js";
import type { Reading, Run, Subject } from "./subjects/subject.js";

/** Where the two desktops came to rest. */
export interface Rest {
  agree: boolean;
  readings: Both<Reading>;
  /** The agent's pointer was moved to the person's before they agreed. */
  hovered: boolean;
}

/** Who clicks in the `auto` desktop. A person on both sides shows whether an app differs from itself. */
export type Clicker = "agent" | "person";

/** Outcomes differ once neither has changed for this long. */
const stillMs = 3000;
const restlessMs = 15_000;

/** At a fractional scale, an app may round a new window's size either way. */
function areAlike(first: readonly string[], second: readonly string[]): boolean {
  const box = /\{"x":.*\}/;
  const sidesIn = (line: string): number[] => Object.values(JSON.parse(box.exec(line)?.[0] ?? "{}"));
  const isRounded = (a: string, b: string): boolean =>
    a.startsWith("window ") &&
    a.replace(box, "") === b.replace(box, "") &&
    sidesIn(a).every((side, at) => Math.abs(side - (sidesIn(b)[at] ?? NaN)) <= 1);
  return (
    first.length === second.length &&
    first.every((line, at) => line === second[at] || isRounded(line, second[at] ?? ""))
  );
}

/** Clicks in both desktops at once, and compares them. */
export class Lockstep {
  constructor(
    private readonly sides: Both<Side>,
    private readonly subject: Subject,
    private readonly run: Run,
  ) {}

  async begin(round: number): Promise<Rest> {
    await this.run.begin(round);
    return this.rest(null);
  }

  /** Catches up with what has changed by itself, such as a toast that has gone. */
  refresh(): Promise<Rest> {
    return this.rest(null, true);
  }

  async step(move: Move, clicker: Clicker = "agent"): Promise<{ click: Click; rest: Rest | Frozen }> {
    const { auto: click, raw } = await onBoth(this.sides, (side) =>
      side.name === "auto" && clicker === "agent" ? side.clickAsAgent(move) : side.clickAsPerson(move),
    );
    if ("error" in raw) throw new Error(`the person's click failed: ${raw.error}`);
    const pointersApart = wentByAction({ click }) || move.named !== undefined;
    const rest = await this.rest(this.subject.showsHover && pointersApart ? move : null).catch((error: unknown) => {
      if (error instanceof Frozen) return error;
      throw error;
    });
    return { click, rest };
  }

  /** The index of the move at which a round parts when it is played again: -1 at its start, and null if it does not. */
  async replay(round: number, moves: Move[], clicker: Clicker): Promise<number | null> {
    if (!(await this.begin(round)).agree) return -1;
    for (const [index, move] of moves.entries()) {
      const { click, rest } = await this.step(move, clicker);
      if (rest instanceof Frozen || !rest.agree || "error" in click) return index;
    }
    return null;
  }

  /** Agreement counts when it still holds after the desktops have been idle once more. */
  private async rest(hover: Move | null, agreed = false): Promise<Rest> {
    const started = Date.now();
    let [count, changed, last, hovered] = [0, started, null as unknown, false];
    for (let ifTold = agreed; ;) {
      const readings = await onBoth(this.sides, (side) => this.run.read(side, ifTold));
      const outcomes = [readings.auto.outcome, readings.raw.outcome];
      const agree = areAlike(readings.auto.outcome, readings.raw.outcome);
      const still = isDeepStrictEqual(outcomes, last) || (agreed && agree && count === 0);
      if (!still) [changed, last] = [Date.now(), outcomes];
      ifTold = agree;
      if (!agree && hover && !hovered) {
        // An action leaves the pointer where it was, and what shows only under the pointer is not compared.
        await this.sides.auto.hover(hover.point);
        hovered = true;
        continue;
      }
      const settled = still && (agree || Date.now() - changed > stillMs);
      if (settled || (++count > 3 && Date.now() - started > restlessMs)) return { agree, readings, hovered };
    }
  }
}
