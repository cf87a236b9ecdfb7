import { expect, test } from "vitest";
import { figuresOf } from "../../scripts/survey/figures.js";
import { report } from "../../scripts/survey/report.js";
import { survey } from "../../scripts/survey/survey.js";

test("in a short survey, auto does what raw input does and exact boxes are right", async () => {
  const subject = ["gtk4", "qt", "calculator"];
  const options = {
    seed: 1,
    points: 40,
    desktop: ["sway"],
    scale: 1.25,
    subject,
    jobs: 1,
    out: "out/survey-test",
  } as const;
  const progress: string[] = [];
  const records = await survey(options, (line) => progress.push(line));

  const seen = `${progress.join("\n")}\n\n${report(records)}\n`;
  for (const record of records) {
    const figures = figuresOf([record]);
    expect(figures, seen).toMatchObject({ points: record.wanted, differences: 0, freezes: 0, wrong: 0, refuted: 0 });
    // The calculator's display is a field that keeps the focus, so its keys go raw.
    if (record.name !== "calculator") expect(figures.byAction, seen).toBeGreaterThan(0);
    expect(figures.checked, seen).toBeGreaterThan(0);
  }
});
