import { expect, test } from "vitest";
import { Atlas } from "../../scripts/survey/atlas.js";
import { ruleOn, sightingsOf } from "../../scripts/survey/boxes/words.js";
import { figuresOf } from "../../scripts/survey/figures.js";
import { readScreen } from "../../scripts/survey/ocr/reader.js";
import type { Control } from "../../scripts/survey/points.js";
import { report } from "../../scripts/survey/report.js";
import { screen, Side } from "../../scripts/survey/side.js";
import { survey } from "../../scripts/survey/survey.js";
import { launchWitness } from "../witness/launch.js";

test("in a short survey, an agent's clicks do what a person's do and exact boxes are right", async () => {
  const subject = ["gtk4", "qt", "calculator"];
  const progress: string[] = [];
  const records = await survey(
    { seed: 1, points: 40, desktop: ["sway"], scale: 1.25, subject, jobs: 1, patient: true, out: "out/survey-test" },
    (line) => progress.push(line),
  );

  const seen = `${progress.join("\n")}\n\n${report(records)}\n`;
  for (const record of records) {
    const figures = figuresOf([record]);
    expect(figures, seen).toMatchObject({ points: record.wanted, differences: 0, freezes: 0, wrong: 0, refuted: 0 });
    expect(figures.checked, seen).toBeGreaterThan(0);
    expect(figures.judged, seen).toBeGreaterThan(0);
  }
  expect(figuresOf(records).byAction, seen).toBeGreaterThan(0);
  expect(figuresOf(records, ({ named }) => named !== undefined).points, seen).toBeGreaterThan(0);
});

test("the words in a real picture hold right boxes, and refute the same boxes once they are moved", async () => {
  const side = await Side.start("raw", { desktop: "sway", scale: 1.25, packages: "full", patient: true });
  try {
    const labels = ["Save", "Print preview", "Cancel"];
    const children = labels.map((label) => ({ type: "button" as const, id: label, label, width: 140, height: 40 }));
    await launchWitness(side.lab, "gtk3", { title: "Words", width: 600, height: 300, root: { type: "row", children } });
    await side.lab.arrange("Words", { x: 100, y: 100 });
    await side.observer.ping();
    const buttons = (await new Atlas(side).find())!.filter(({ name }) => labels.includes(name)) as Control[];
    const lines = await readScreen(side.lab, screen.width);
    const held = (down: number) => {
      const moved = buttons.map((button) => ({ ...button, bounds: { ...button.bounds, y: button.bounds.y + down } }));
      return ruleOn(moved, moved, lines).map((ruling) => ruling.held);
    };
    expect([held(0), held(22), held(120)]).toEqual([true, false, false].map((verdict) => labels.map(() => verdict)));
    // The second reading, of a box alone, clears a right box and not one that cuts off a part of its words.
    const { name, bounds } = buttons[1];
    const isRead = async (across: number) => {
      const alone = await readScreen(side.lab, screen.width, { ...bounds, x: bounds.x + across });
      return sightingsOf(name, alone).some(({ sure }) => sure);
    };
    expect([await isRead(0), await isRead(40)]).toEqual([true, false]);
  } finally {
    await side.lab.stop();
  }
});
