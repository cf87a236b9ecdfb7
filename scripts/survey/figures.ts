import type { Reason } from "../../src/contract/reasons.js";
import { boxLimit, counts, isRefuted, isWrong, type Step, type SubjectRecord, wentByAction } from "./records.js";
import type { AppToolkit } from "./subjects/apps.js";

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
const withoutAction: Partial<Record<AppToolkit, RegExp>> = { gtk4: /^(checkbox|radio) /, qt: /^radio / };

export const targets = { exact: 0.95, reported: 0.95 };

export interface Figures {
  wanted: number;
  points: number;
  differences: number;
  freezes: number;
  unrepeated: number;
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
  /** Exact boxes whose words were found in the picture. */
  judged: number;
  refuted: number;
  /** Clicks that changed what is shown, and those of them whose result told of a change. */
  changing: number;
  reported: number;
  /** Clicks that changed nothing, and those of them that were `confirmed`. */
  idle: number;
  unearned: number;
  seconds: number;
}

const reasonOf = ({ click }: Step): string => ("reason" in click ? click.reason : "failed");
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function isActionless({ toolkit }: SubjectRecord, step: Step): boolean {
  return reasonOf(step) === "no_actuator" && Boolean(withoutAction[toolkit]?.test(step.on ?? ""));
}

export const reportsChange = ({ click }: Step): boolean =>
  "changes" in click && click.changes.some(({ kind }) => kind !== "focused");

/** The focus is not compared, and a click on a field is meant to do nothing but move it. */
export function isUnearned({ click, changed }: Step): boolean {
  if (changed?.length !== 0 || "error" in click || click.effect !== "confirmed") return false;
  return !(click.element?.states.includes("editable") && click.evidence.some(({ kind }) => kind === "focus"));
}

function tally(steps: Step[]): Record<string, number> {
  const totals: Record<string, number> = {};
  for (const reason of steps.map(reasonOf)) totals[reason] = (totals[reason] ?? 0) + 1;
  return totals;
}

export function figuresOf(records: SubjectRecord[], include: (step: Step) => boolean = () => true): Figures {
  const stepsOf = (some: SubjectRecord[]): Step[] => some.flatMap(({ steps }) => steps).filter(include);
  const steps = stepsOf(records);
  const points = steps.filter(counts);
  const pressed = (record: SubjectRecord): Step[] =>
    stepsOf(["gtk3", "libreoffice"].includes(record.toolkit) ? [] : [record]).filter(
      (step) => counts(step) && step.on !== null && !rawByDesign.has(reasonOf(step)),
    );
  const pressable = records.flatMap((record) => pressed(record).filter((step) => !isActionless(record, step)));
  const boxes = records.flatMap((record) => record.boxes);
  const exact = boxes.filter(({ placement }) => placement === "exact");
  const errors = exact.filter(({ checked, error }) => checked || error > 0).map(({ error }) => error);
  const words = records.flatMap((record) => record.words);
  const missing = words.filter(({ verdict }) => verdict === "missing").length;
  const changing = points.filter(({ changed }) => changed?.length);
  const idle = points.filter(({ changed }) => changed?.length === 0);
  return {
    wanted: sum(records.map(({ wanted }) => wanted)),
    points: points.length,
    differences: points.filter(({ verdict }) => verdict === "different").length,
    freezes: points.filter(({ verdict }) => verdict === "frozen").length,
    unrepeated: steps.filter(({ verdict }) => verdict === "unrepeated").length,
    discarded: steps.filter(({ verdict }) => verdict === "discarded").length,
    lostRounds: sum(records.map(({ lostRounds }) => lostRounds.length)),
    byAction: points.filter(wentByAction).length,
    pressable: pressable.length,
    pressableByAction: pressable.filter(wentByAction).length,
    actionless: records.flatMap(pressed).length - pressable.length,
    reasons: tally(points),
    shortfall: tally(pressable.filter((step) => !wentByAction(step))),
    controls: boxes.length + missing,
    exact: exact.length,
    checked: exact.filter(({ checked }) => checked).length,
    wrong: boxes.filter(isWrong).length,
    worstError: errors.length > 0 ? Math.max(...errors) : null,
    judged: words.length - missing,
    refuted: words.filter(isRefuted).length,
    changing: changing.length,
    reported: changing.filter(reportsChange).length,
    idle: idle.length,
    unearned: idle.filter(isUnearned).length,
    seconds: sum(records.map(({ seconds }) => seconds)),
  };
}

export function missedTargets(figures: Figures): string[] {
  const { points, wanted, differences, freezes, wrong, refuted, unearned } = figures;
  return [
    points < wanted && `only ${points} of ${wanted} points were compared`,
    differences > 0 && `clicks that differ from a person's: ${differences}`,
    freezes > 0 && `clicks that froze an app: ${freezes}`,
    wrong > 0 && `exact boxes more than ${boxLimit} px off: ${wrong}`,
    refuted > 0 && `exact boxes that their words refute: ${refuted}`,
    figures.exact < targets.exact * figures.controls && `under ${100 * targets.exact} % of the controls are exact`,
    figures.reported < targets.reported * figures.changing &&
      `under ${100 * targets.reported} % of the clicks that changed something said so`,
    unearned > 0 && `clicks that changed nothing and were confirmed: ${unearned}`,
  ].filter((miss) => miss !== false);
}
