import { messageOf } from "../../src/contract/errors.js";
import type { ElementInfo } from "../../src/contract/results/common.js";
import { Atlas, isShown } from "./atlas.js";
import { WordJudge } from "./boxes/word-judge.js";
import { changesBetween } from "./changes.js";
import type { Evidence, Replay } from "./evidence.js";
import { Lockstep, type Rest } from "./lockstep.js";
import { byName } from "./naming.js";
import { Frozen } from "./observer/observer.js";
import { chooseMove, type Field } from "./points.js";
import { Random } from "./random.js";
import { counts, isWrong, type Move, type Step, type SubjectRecord, wentByAction } from "./records.js";
import { contains, intersection } from "./rectangles.js";
import { type Both, screen, type Side, type Stage } from "./side.js";
import type { Run, Subject } from "./subjects/subject.js";

export interface Setting {
  stage: Stage;
  sides: Both<Side>;
  seed: number;
  evidence: Evidence;
  say(line: string): void;
}

const roundLength = 25;
const personReplays = 3;
/** A subject is given up after this many rounds in a row without a point. */
const patienceRounds = 3;

/** One subject's rounds on one desktop. */
export class Walk {
  readonly record: SubjectRecord;
  private readonly run: Run;
  private readonly lockstep: Lockstep;
  private readonly atlas: Atlas;
  private readonly judge: WordJudge;
  private round = 0;
  private steps: Step[] = [];
  /** How many of the round's clicks had been made when each control that shows came up, by its ref. */
  private arrivals = new Map<string, number>();

  constructor(
    private readonly setting: Setting,
    subject: Subject,
    wanted: number,
  ) {
    const { name, toolkit } = subject;
    const lists = { steps: [], boxes: [], words: [], findings: [], lostRounds: [] };
    this.record = { name, desktop: setting.stage.desktop, toolkit, wanted, ...lists, seconds: 0 };
    this.run = subject.open(setting.sides, setting.seed);
    this.lockstep = new Lockstep(setting.sides, subject, this.run);
    this.atlas = new Atlas(setting.sides.raw);
    this.judge = new WordJudge(setting.sides.raw);
  }

  private get points(): number {
    return this.record.steps.filter(counts).length;
  }

  async complete(): Promise<void> {
    for (let round = 0, barren = 0; this.points < this.record.wanted && barren < patienceRounds; round++) {
      const before = this.points;
      await this.attempt(round);
      barren = this.points > before ? 0 : barren + 1;
    }
    await this.run.stop();
  }

  /** Makes the clicks of a finding again, and judges them and the boxes anew. */
  async replay({ round, moves }: Replay): Promise<void> {
    await this.attempt(round, moves);
    await this.run.stop();
  }

  private async attempt(round: number, given?: Move[]): Promise<void> {
    const { record } = this;
    const started = Date.now();
    [this.round, this.steps, this.arrivals] = [round, [], new Map()];
    await this.play(given).catch(async (error: unknown) => {
      record.lostRounds.push(`round ${round}: ${messageOf(error)}`);
      this.say(`lost round ${round}: ${messageOf(error)}`);
      await this.run.stop();
    });
    record.seconds += (Date.now() - started) / 1000;
    this.say(`${this.points} of ${record.wanted} points in ${record.seconds.toFixed(0)} s`);
  }

  private async play(given?: Move[]): Promise<void> {
    const { record, run, steps, lockstep } = this;
    let rest = await lockstep.begin(this.round);
    while (rest.agree && !rest.readings.raw.over) {
      const elements = await this.atlas.elements(rest.readings.raw);
      await this.measure(elements, rest);
      if (steps.length >= (given?.length ?? roundLength) || this.points >= record.wanted) return;
      const field = this.fieldOf(elements, rest);
      const move = given?.[steps.length] ?? (await this.choose(field, elements));
      const before = await lockstep.refresh();
      rest = before;
      if (!before.agree) break;

      const { click, rest: after } = await lockstep.step(move);
      const on = run.landedOn(move.point, field.controls);
      const step: Step = { ...move, round: this.round, on, click, verdict: "same", changed: null };
      steps.push(step);
      record.steps.push(step);
      if (after instanceof Frozen || !after.agree || "error" in click) return this.parted(step, after);
      // After a hover of the survey's own, the change may not be the click's.
      if (!after.hovered) step.changed = changesBetween(before.readings.raw, after.readings.raw);
      rest = after;
    }
    if (rest.agree) return;
    // The last click may have had a late effect.
    const last = steps.at(-1);
    if (last) return this.parted(last, rest);
    const path = await this.setting.evidence.ofParting(this.finding("start"), [], rest);
    throw new Error(`the two apps did not start alike; see ${path}`);
  }

  private async choose(field: Field, elements: ElementInfo[]): Promise<Move> {
    const { seed, sides, stage } = this.setting;
    const random = new Random([seed, stage.desktop, this.record.name, this.round, this.steps.length].join("/"));
    const { move, control } = chooseMove(random, field);
    if (!control || (move.kind !== "selector" && move.kind !== "ref")) return move;
    return byName(sides.raw, move, { control, field, elements, words: this.judge.wordsOn(control) });
  }

  private fieldOf(elements: ElementInfo[], { readings }: Rest): Field {
    const limits = this.run.limits ?? screen;
    const controls = elements.filter(isShown).filter(({ point }) => contains(limits, point));
    const windows = readings.raw.windows.flatMap(
      ({ bounds, visible }) => (visible && bounds && intersection(bounds, limits)) || [],
    );
    // What was only covered for a while has not come up anew.
    const present = elements.filter(({ visibility }) => visibility !== "offscreen").map(({ ref }) => ref);
    const arrivals = new Map(present.map((key) => [key, this.arrivals.get(key) ?? this.steps.length]));
    this.arrivals = arrivals;
    const latest = Math.max(1, ...controls.map((control) => arrivals.get(control.ref) ?? 0));
    const fresh = controls.filter((control) => arrivals.get(control.ref) === latest);
    // The lowest is the main one, so that clicks also fall beside a dialog.
    return { controls, fresh, window: windows.at(-1) ?? limits, limits };
  }

  private async measure(elements: ElementInfo[], { readings }: Rest): Promise<void> {
    const { record, run, setting } = this;
    if (elements.length === 0) return;
    const boxes = await run.measure(elements, readings.raw);
    const words = await this.judge.judge(elements, readings.raw.nodes);
    record.boxes.push(...boxes);
    record.words.push(...words);
    const wrong = [...boxes.filter(isWrong), ...words.filter(({ verdict }) => verdict !== "held")];
    if (wrong.length === 0) return;
    this.tell(`WRONG BOXES: ${wrong.length}`, await setting.evidence.ofBoxes(this.finding("boxes"), wrong));
  }

  private async parted(step: Step, after: Rest | Frozen): Promise<void> {
    const { evidence } = this.setting;
    const frozen = after instanceof Frozen;
    const pictures = await evidence.pictures();
    // This stands if a replay fails.
    Object.assign(step, { verdict: "different", changed: null });
    Object.assign(step, frozen ? { verdict: "frozen", note: after.message } : await this.blame(step).catch(noReplay));
    const path = await evidence.ofParting(this.finding(step.verdict), this.steps, frozen ? null : after, pictures);
    this.tell(`${step.verdict.toUpperCase()}: ${step.kind} ${step.aimedAt ?? "point"}`, path);
    if (frozen) await this.run.stop();
  }

  /** A click is excused only if the app differs from itself, or if it was raw and the parting does not come again. */
  private async blame(step: Step): Promise<Pick<Step, "verdict" | "note">> {
    const { lockstep, round, steps } = this;
    if (!wentByAction(step) && !("error" in step.click) && (await lockstep.replay(round, steps, "agent")) === null)
      return { verdict: "unrepeated" };
    let parts = await lockstep.replay(round, steps, "person");
    // An app that has two outcomes of its own for this click gives both sides the same one half of the time.
    for (let again = 1; parts === null && again < personReplays; again++) {
      if ((await lockstep.replay(round, steps, "person")) === steps.length - 1) parts = steps.length - 1;
    }
    if (parts === null) return { verdict: "different" };
    return { verdict: "discarded", note: `with a person on both sides, the apps parted after ${parts + 1} clicks` };
  }

  private finding(kind: string): Replay {
    const { setting, record, round, steps, run } = this;
    const moves = steps.map(({ kind, point, approach, aimedAt, named }) => ({ kind, point, approach, aimedAt, named }));
    return { ...setting.stage, seed: setting.seed, subject: record.name, round, kind, moves, recipe: run.recipe };
  }

  private tell(what: string, path: string): void {
    this.record.findings.push(path);
    this.say(`${what}; see ${path}`);
  }

  private say(line: string): void {
    this.setting.say(`${this.record.desktop} ${this.record.name}: ${line}`);
  }
}

const noReplay = (error: unknown): Pick<Step, "note"> => ({ note: `it could not be replayed: ${messageOf(error)}` });
