import { afterAll, beforeAll, describe, test } from "vitest";
import { type DesktopName, startLab } from "../../../scripts/lab/index.js";
import { toolkits } from "../../witness/spec.js";
import { scenarios } from "../scenarios/index.js";
import { Bench } from "./bench.js";
import { setCursor } from "./cursor.js";
import { runsOn, scaleOf } from "./scenario.js";

/** Runs every row of one desktop. Rows of one toolkit follow each other, and share a witness. Returns a way to their bench. */
export function runScenarios(name: DesktopName) {
  let bench: Bench;
  beforeAll(async () => {
    const lab = await startLab(name);
    // Under emulation, each frame that the agent cursor causes costs seconds. Its own row turns it on.
    if (name === "hyprland") await setCursor(lab, false);
    bench = new Bench(lab, await lab.connect());
  });
  afterAll(() => bench?.lab.stop());

  for (const toolkit of toolkits) {
    const rows = scenarios
      .filter((row) => runsOn(row, name, toolkit))
      .toSorted(
        (a, b) =>
          JSON.stringify(a.launch ?? 0).localeCompare(JSON.stringify(b.launch ?? 0)) ||
          scaleOf(a, name) - scaleOf(b, name),
      );
    if (rows.length === 0) continue;
    describe(toolkit, () => {
      test.for(rows.map((row) => [row.name, row] as const))("%s", async ([, row]) => {
        try {
          await bench.setScale(scaleOf(row, name));
          const before = bench.witness;
          await bench.use(toolkit, row.launch);
          if (toolkit === "qt" && bench.witness !== before) await bench.breakIn();
          await row.run(bench, toolkit);
        } catch (error) {
          // Whatever it left open is not to fail the next row too.
          await bench.dismiss();
          throw error;
        }
      });
    });
  }
  return () => bench;
}
