import { messageOf } from "../../src/contract/errors.js";
import { isShown } from "./atlas.js";
import type { Evidence } from "./evidence.js";
import { Lockstep, type Rest } from "./lockstep.js";
import { Frozen } from "./observer/observer.js";
import { choosePoint, type Control, type Field } from "./points.js";
import { Random } from "./random.js";
import { describe, isWrong, type Step, type SubjectRecord, wentByAction } from "./records.js";
import { contains, intersection } from "./rectangles.js";
import { type Both, screen, type Side } from "./side.js";
import type { Run, Subject } from "./subjects/subject.js";

export interface Setting {
  sides: Both<Side>;
  seed: number;
  evidence: Evidence;
  say(line: string): void;
}

const roundLength = 15;
/** A subject is given up after this many rounds in a row without a point. */
const patienceRounds = 3;

/** One subject's rounds. */
export class Walk {
  readonly record: SubjectRecord;
  private readonly run: Run;
  private readonly lockstep: Lockstep;

  constructor(
    private readonly setting: Setting,
    subject: Subject,
    wanted: number,
  ) {
    this.record = {
      name: subject.name,
      toolkit: subject.toolkit,
      wanted,
      steps: [],
      boxes: [],
      lostRounds: [],
      seconds: 0,
    };
    this.run = subject.open(setting.sides, setting.seed);
    this.lockstep = new Lockstep(setting.sides, subject, this.run);
  }

  private get points(): number {
    return this.record.steps.filter(({ verdict }) => verdict !== "discarded").length;
  }

  async complete(): Promise<void> {
    const { record, setting } = this;
    const started = Date.now();
    for (let round = 0, barren = 0; this.points < record.wanted && barren < patienceRounds; round++) {
      const before = this.points;
      await this.round(round).catch(async (error: unknown) => {
        record.lostRounds.push(`round ${round}: ${messageOf(error)}`);
        setting.say(`${record.name}: lost round ${round}: ${messageOf(error)}`);
        await this.run.stop();
      });
      barren = this.points > before ? 0 : barren + 1;
      record.seconds = (Date.now() - started) / 1000;
      setting.say(`${record.name}: ${this.points} of ${record.wanted} points in ${record.seconds.toFixed(0)} s`);
    }
    await this.run.stop();
  }

  private async round(round: number): Promise<void> {
    const { record, run, setting } = this;
    let rest = await this.lockstep.begin(round);
    if (!rest.agree) {
      const path = await setting.evidence.ofParting(`${record.name}-${round}-start`, run.recipe, [], rest);
      throw new Error(`the two apps did not start alike; see ${path}`);
    }
    const atStart = new Set(rest.elements.filter(isShown).map(describe));
    const steps: Step[] = [];
    while (steps.length < roundLength && this.points < record.wanted && !rest.readings.raw.over) {
      await this.measure(round, rest);
      const field = this.fieldOf(rest, atStart);
      const choice = choosePoint(new Random(`${setting.seed}/${record.name}/${round}/${steps.length}`), field);
      const clicks = await this.lockstep.click(choice.point);
      if ("error" in clicks.raw) throw new Error(`the raw click failed: ${clicks.raw.error}`);
      const step: Step = { subject: record.name, round, ...choice, on: null, click: clicks.auto, verdict: "same" };
      const after = await this.lockstep.after(step.point, step.click).catch((error: unknown) => {
        if (error instanceof Frozen) return error;
        throw error;
      });
      step.on = run.landedOn(step.point, field.controls);
      steps.push(step);
      record.steps.push(step);
      if (after instanceof Frozen || !after.agree || "error" in step.click) return this.parted(step, steps, after);
      rest = after;
    }
  }

  private fieldOf({ elements, readings }: Rest, atStart: Set<string>): Field {
    const limits = this.run.limits ?? screen;
    const controls: Control[] = elements.filter(isShown).filter(({ point }) => contains(limits, point));
    const windows = readings.raw.windows.flatMap(
      ({ bounds, visible }) => (visible && bounds && intersection(bounds, limits)) || [],
    );
    const fresh = controls.filter((control) => !atStart.has(describe(control)));
    // The lowest is the main one, so that clicks also fall beside a dialog.
    return { controls, fresh, window: windows.at(-1) ?? limits, limits };
  }

  private async measure(round: number, { elements, readings }: Rest): Promise<void> {
    const { record, run, setting } = this;
    const measured = await run.measure(elements, readings.raw);
    const boxes = measured.map((box) => ({ subject: record.name, round, ...box }));
    record.boxes.push(...boxes);
    const wrong = boxes.filter(isWrong);
    if (wrong.length === 0) return;
    const path = await setting.evidence.ofBoxes(
      `${record.name}-${round}-boxes-${record.boxes.length}`,
      run.recipe,
      wrong,
    );
    setting.say(`${record.name}: WRONG BOXES: ${wrong.length}; see ${path}`);
  }

  private async parted(step: Step, steps: Step[], after: Rest | Frozen): Promise<void> {
    const { evidence, say } = this.setting;
    const frozen = after instanceof Frozen;
    const name = `${step.subject}-${step.round}-${steps.length}`;
    const pictures = await evidence.pictures();
    if (frozen) Object.assign(step, { verdict: "frozen", note: after.message });
    else Object.assign(step, await this.blame(step, steps));
    const path = await evidence.ofParting(
      `${name}-${step.verdict}`,
      this.run.recipe,
      steps,
      frozen ? null : after,
      pictures,
    );
    say(`${step.subject}: ${step.verdict.toUpperCase()} at ${step.point.x},${step.point.y}; see ${path}`);
    if (frozen) await this.run.stop();
  }

  /** Only a click that was raw on both sides can be put down to the app. */
  private async blame(step: Step, steps: Step[]): Promise<Pick<Step, "verdict" | "note">> {
    if (wentByAction(step) || "error" in step.click) return { verdict: "different" };
    if (!steps.some(wentByAction)) return { verdict: "discarded", note: "both apps got the same input all round" };
    step.verdict = "different";
    let rest = await this.lockstep.begin(step.round);
    for (const { point } of steps) {
      if (rest.agree) rest = await this.lockstep.after(point, (await this.lockstep.click(point)).auto);
    }
    return rest.agree
      ? { verdict: "discarded", note: "it was raw on both sides, and a replay of the round agreed" }
      : { verdict: "different", note: "it was raw on both sides, and a replay parted too: see the earlier actions" };
  }
}
