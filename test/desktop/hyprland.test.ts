import { expect, test } from "vitest";
import { defaultSuite } from "../../scripts/lab/root/build.js";
import { Bench } from "./harness/bench.js";
import { pointIn } from "./harness/picture.js";
import { runScenarios } from "./harness/run.js";
import { button, clicked, red } from "./harness/widgets.js";
import { tryWindowVerbs } from "./scenarios/elements/windows.js";

const shared = runScenarios("hyprland");

test("each window verb does what it says, or is unsupported", async () => {
  await shared().dismiss();
  await tryWindowVerbs(shared().lab, shared().desktop);
});

// It comes last, so that the virtual machine boots only once.
test("under the old config syntax an action focuses its window, and leaves the pointer at the point", async ({
  skip,
}) => {
  skip(defaultSuite() === "sid", "Hyprland 0.57 reads only Lua");
  const { lab } = shared();
  await shared().dismiss();
  await lab.restart({ config: "hyprlang" });
  const bench = new Bench(lab, await lab.connect());
  await bench.use("qt");
  await bench.show([button("Save", red)], "tiled");
  const point = pointIn(await bench.expectBox('button "Save"', red));
  expect(await bench.desktop.click(point)).toMatchObject({ route: "action" });
  const { x, y } = await bench.desktop.pointer();
  expect(`${x},${y}`).toBe(point);
  expect(await bench.log()).toEqual([clicked("Save")]);
});
