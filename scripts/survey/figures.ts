import type { Reason } from "../../src/contract/reasons.js";
import { boxLimit, isWrong, type Native, type Step, type SubjectRecord, wentByAction } from "./records.js";

/** The design sends these raw, so they are left out of the share on buttons. Every other reason counts against it. */
const rawByDesign: ReadonlySet<string> = new Set<Reason>([
  "modal_dialog",
  "popup_open",
  "overlap",
  "may_deadlock",
  "unseen_overlay",
  "needs_input_event",
  "window_moving",
  "disabled",
]);

/** The toolkit gives these no action that equals a click, as a desktop test shows. The share is given with and without them. */
const withoutAction: Partial<Record<Native, RegExp>> = { gtk4: /^(checkbox|radio) /, qt: /^radio / };

export const targets = { exact: 0.9 };

export interface Figures {
  wanted: number;
  points: number;
  differences: number;
  freezes: number;
  discarded: number;
  lostRounds: number;
  byAction: number;
  /** Clicks on enabled buttons, links and toggles that may go by action. */
  pressable: number;
  pressableByAction: number;
  /** Clicks that would count as pressable, but for a toolkit that gives the control no action. */
  actionless: number;
  reasons: Record<string, number>;
  /** The reasons of the pressable clicks that went raw. */
  shortfall: Record<string, number>;
  controls: number;
  exact: number;
  /** Exact boxes whose four edges were compared with what is drawn. */
  checked: number;
  wrong: number;
  worstError: number | null;
  seconds: number;
}

const reasonOf = ({ click }: Step): string => ("reason" in click ? click.reason : "failed");
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function isActionless({ toolkit }: SubjectRecord, step: Step): boolean {
  return reasonOf(step) === "no_actuator" && Boolean(toolkit && withoutAction[toolkit]?.test(step.on ?? ""));
}

function tally(steps: Step[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const reason of steps.map(reasonOf)) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

export function figuresOf(records: SubjectRecord[], include: (step: Step) => boolean = () => true): Figures {
  const stepsOf = (some: SubjectRecord[]): Step[] => some.flatMap(({ steps }) => steps).filter(include);
  const counts = ({ verdict }: Step): boolean => verdict !== "discarded";
  const steps = stepsOf(records);
  const points = steps.filter(counts);
  const pressed = (record: SubjectRecord): Step[] =>
    stepsOf(record.toolkit === "gtk3" ? [] : [record]).filter(
      (step) => counts(step) && step.on !== null && !rawByDesign.has(reasonOf(step)),
    );
  const pressable = records.flatMap((record) => pressed(record).filter((step) => !isActionless(record, step)));
  const boxes = records.flatMap((record) => record.boxes);
  const exact = boxes.filter(({ placement }) => placement === "exact");
  const errors = exact.filter(({ checked, error }) => checked || error > 0).map(({ error }) => error);
  return {
    wanted: sum(records.map(({ wanted }) => wanted)),
    points: points.length,
    differences: points.filter(({ verdict }) => verdict === "different").length,
    freezes: points.filter(({ verdict }) => verdict === "frozen").length,
    discarded: steps.length - points.length,
    lostRounds: sum(records.map(({ lostRounds }) => lostRounds.length)),
    byAction: points.filter(wentByAction).length,
    pressable: pressable.length,
    pressableByAction: pressable.filter(wentByAction).length,
    actionless: records.flatMap(pressed).length - pressable.length,
    reasons: tally(points),
    shortfall: tally(pressable.filter((step) => !wentByAction(step))),
    controls: boxes.length,
    exact: exact.length,
    checked: exact.filter(({ checked }) => checked).length,
    wrong: boxes.filter(isWrong).length,
    worstError: errors.length > 0 ? Math.max(...errors) : null,
    seconds: sum(records.map(({ seconds }) => seconds)),
  };
}

export function missedTargets(figures: Figures): string[] {
  const { points, wanted, differences, freezes, wrong } = figures;
  return [
    points < wanted && `only ${points} of ${wanted} points were compared`,
    differences > 0 && `clicks that differ from the raw click: ${differences}`,
    freezes > 0 && `clicks that froze an app: ${freezes}`,
    wrong > 0 && `exact boxes more than ${boxLimit} px off: ${wrong}`,
    figures.exact < targets.exact * figures.controls && `under ${100 * targets.exact} % of the controls are exact`,
  ].filter((miss) => miss !== false);
}
