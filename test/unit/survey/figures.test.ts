import { expect, test } from "vitest";
import { figuresOf, missedTargets } from "../../../scripts/survey/figures.js";
import type { BoxCheck, Step, SubjectRecord, WordCheck } from "../../../scripts/survey/records.js";
import { report } from "../../../scripts/survey/report.js";

function step(reason: string, more: Partial<Step> = {}) {
  const click = { route: reason === "equivalent_action" ? "action" : "raw", reason };
  return { kind: "aimed", on: 'button "Save"', verdict: "same", click, changed: null, ...more } as Step;
}

const box = (more: Partial<BoxCheck> = {}) => ({ placement: "exact", checked: true, error: 0, ...more }) as BoxCheck;

function record(more: Partial<SubjectRecord>): SubjectRecord {
  const lists = { steps: [], boxes: [], words: [], findings: [], lostRounds: [] };
  return { name: "qt", desktop: "sway", toolkit: "qt", wanted: 0, ...lists, seconds: 1, ...more };
}

test("the share on buttons leaves out GTK 3 and what the design sends raw, and nothing else", () => {
  const steps = [step("equivalent_action"), step("near_edge"), step("popup_open"), step("no_actuator", { on: null })];
  expect(figuresOf([record({ steps }), record({ toolkit: "gtk3", steps })])).toMatchObject({
    points: 8,
    byAction: 2,
    pressable: 2,
    pressableByAction: 1,
    reasons: { equivalent_action: 2, near_edge: 2, popup_open: 2, no_actuator: 2 },
    shortfall: { near_edge: 1 },
  });
});

test("only the controls that their toolkit gives no action are counted apart, and both shares are reported", () => {
  const steps = [
    step("equivalent_action", { on: 'checkbox "Dark"' }),
    ...["button", "checkbox", "radio"].map((role) => step("no_actuator", { on: `${role} "It"` })),
  ];
  const apart = (["gtk4", "qt", "chromium"] as const).map((toolkit) => figuresOf([record({ toolkit, steps })]));
  expect(apart).toMatchObject([
    { pressable: 2, actionless: 2 },
    { pressable: 3, actionless: 1 },
    { pressable: 4, actionless: 0 },
  ]);
  expect(report([record({ toolkit: "gtk4", steps })])).toContain("50 % (1/2) | 25 % (1/4)");
});

test("a discarded step is reported, and is no point", () => {
  const figures = figuresOf([record({ wanted: 1, steps: [step("no_actuator", { verdict: "discarded" })] })]);
  expect(figures).toMatchObject({ points: 0, discarded: 1, pressable: 0 });
  expect(missedTargets(figures)).toEqual(["only 0 of 1 points were compared"]);
});

test("a box that was not checked is never right, but can be wrong", () => {
  expect(figuresOf([record({ boxes: [box({ checked: false })] })])).toMatchObject({ checked: 0, worstError: null });
  const boxes = [box({ error: 2 }), box({ checked: false, error: 5 }), box({ placement: "estimated", error: 9 })];
  expect(figuresOf([record({ boxes })])).toMatchObject({ controls: 3, exact: 2, checked: 1, wrong: 1, worstError: 5 });
});

test("words count as judged or refuted, and a control that find omits as not exact", () => {
  const words = (["held", "outside", "misnamed", "missing"] as const).map((verdict) => ({ verdict }) as WordCheck);
  const figures = figuresOf([record({ boxes: [box()], words })]);
  expect(figures).toMatchObject({ judged: 3, refuted: 2, controls: 2, exact: 1 });
  expect(missedTargets(figures)).toContain("exact boxes that their words refute: 2");
});

test("each missed target is named", () => {
  const steps = [step("no_tree", { verdict: "different" }), step("equivalent_action", { verdict: "frozen" })];
  const boxes = [box({ error: 3 }), box({ placement: "missing" })];
  expect(missedTargets(figuresOf([record({ steps, boxes })]))).toHaveLength(4);
  expect(report([record({ steps: [step("equivalent_action")], boxes: [box()] })])).toMatch(/Every target is met/);
});
