import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startLab } from "../../scripts/lab/index.js";
import { launchWitness } from "../witness/launch.js";
import { Bench } from "./harness/bench.js";
import { runDoctor } from "./harness/doctor.js";
import { pointIn } from "./harness/picture.js";
import { button, clicked, control, green, red } from "./harness/widgets.js";

let bench: Bench;
beforeAll(async () => {
  const lab = await startLab("sway");
  bench = new Bench(lab, await lab.connect());
});
afterAll(() => bench?.lab.stop());

test.for(["gtk3", "gtk4", "qt"] as const)("a sandboxed %s app is placed, clicked and typed into", async (toolkit) => {
  await bench.use(toolkit, { sandboxed: true });
  onTestFinished(() => bench.dismiss());
  await bench.show([button("Save", red), control("entry", "Name")]);
  await bench.desktop.click(pointIn(await bench.expectBox('button "Save"', red)));
  expect(await bench.log()).toEqual([clicked("Save")]);
  await bench.desktop.type("Ada", { into: "textbox" });
  expect((await bench.log()).at(-1)).toMatchObject({ id: "Name", value: "Ada" });
});

test("of two sandboxed windows of one size whose frames have no name, each has its own controls", async () => {
  const { lab, desktop } = bench;
  const witnesses = [];
  for (const [name, colour] of Object.entries({ First: red, Second: green })) {
    const spec = { title: "", width: 300, height: 200, root: button(name, colour) };
    const witness = await launchWitness(lab, "gtk3", spec, { sandboxed: true });
    onTestFinished(() => witness.stop());
    witnesses.push(witness);
  }
  await bench.expectBox('button "First"', red);
  await desktop.click(pointIn(await bench.expectBox('button "Second"', green)));
  await witnesses[1].waitFor(({ id }) => id === "Second");
  expect(await witnesses[0].sync()).toEqual([]);
  expect((await runDoctor(lab)).byId.apps).toMatchObject({ status: "ok", message: expect.stringContaining("2 of 2") });
});
