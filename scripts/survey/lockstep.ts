import { isDeepStrictEqual } from "node:util";
import type { ElementInfo, ImagePoint } from "../../src/contract/results/common.js";
import { Atlas } from "./atlas.js";
import { type Click, wentByAction } from "./records.js";
import { type Both, onBoth, type Side } from "./side.js";
import type { Reading, Run, Subject } from "./subjects/subject.js";

/** Where the two desktops came to rest. */
export interface Rest {
  agree: boolean;
  readings: Both<Reading>;
  /** The raw desktop's controls. */
  elements: ElementInfo[];
}

/** Outcomes differ once neither has changed for this long. */
const stillMs = 3000;
const restlessMs = 20_000;

/** Clicks in both desktops at once, and compares them. */
export class Lockstep {
  private readonly atlas: Atlas;

  constructor(
    private readonly sides: Both<Side>,
    private readonly subject: Subject,
    private readonly run: Run,
  ) {
    this.atlas = new Atlas(sides.raw);
  }

  async begin(round: number): Promise<Rest> {
    await this.run.begin(round);
    return this.rest(null);
  }

  click(point: ImagePoint): Promise<Both<Click>> {
    return onBoth(this.sides, (side) => side.click(point));
  }

  after(point: ImagePoint, click: Click): Promise<Rest> {
    return this.rest(this.subject.showsHover && wentByAction({ click }) ? point : null);
  }

  /** Agreement counts when it is read twice, and the second reading is the last thing before the next click. */
  private async rest(hover: ImagePoint | null): Promise<Rest> {
    const started = Date.now();
    let [count, changed, elements, last] = [0, started, [] as ElementInfo[], null as unknown];
    for (;;) {
      const readings = await onBoth(this.sides, (side) => this.run.read(side));
      const outcomes = [readings.auto.outcome, readings.raw.outcome];
      const agree = isDeepStrictEqual(outcomes[0], outcomes[1]);
      const still = isDeepStrictEqual(outcomes, last);
      if (!still) [changed, last] = [Date.now(), outcomes];
      if (agree) elements = await this.atlas.elements(readings.raw);
      else if (hover) {
        // An action leaves the pointer where it was, and what shows only under the pointer is not compared.
        await this.sides.auto.product.move(`${hover.x},${hover.y}`);
        hover = null;
        continue;
      }
      const settled = still && (agree || Date.now() - changed > stillMs);
      if (settled || (++count > 3 && Date.now() - started > restlessMs)) return { agree, readings, elements };
    }
  }
}
