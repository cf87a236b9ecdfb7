import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Lab, startLab } from "../../scripts/lab/index.js";
import type { Connection } from "../../src/index.js";
import { launchWitness } from "../witness/launch.js";
import { runDoctor, sh } from "./harness/doctor.js";
import { example } from "./harness/examples.js";
import { mainToolkits } from "./harness/scenario.js";
import { button, changed, clicked, control, page } from "./harness/widgets.js";
import { refused } from "./scenarios/refusals.js";

describe.for([
  ["weston", mainToolkits],
  ["gnome", ["gtk4"]],
] as const)("%s, which tells truepoint nothing", ([name, toolkits]) => {
  let lab: Lab;
  let desktop: Connection;
  beforeAll(async () => {
    lab = await startLab(name, { extension: false });
    desktop = await lab.connect({}, { env: { TRUEPOINT_TIMEOUT: `${lab.patienceMs}ms` } });
  });
  afterAll(() => lab?.stop());

  test.for(toolkits)("%s controls are read and worked by name", async (toolkit) => {
    const spec = page([button("Save"), control("toggle", "Bold"), control("slider", "Size"), control("entry", "City")]);
    const witness = await launchWitness(lab, toolkit, spec);
    try {
      const { element } = await desktop.wait('button "Save"');
      expect(element).toMatchObject({ bounds: null, point: null, placement: "unknown", visibility: "unknown" });
      expect(await sh(lab, example("desktops", "The bare desktop"))).toContain(`${element.window} `);
      await desktop.act("toggle", 'button "Bold"');
      await desktop.act("set-value", 'slider "Size"', "40");
      const expected = [clicked("Save"), changed("Bold", true), changed("Size", 40)];
      // Chromium's fields take only keys.
      if (toolkit !== "chromium") {
        await desktop.type("Ulm", { into: 'textbox "City"' });
        expected.push(changed("City", "Ulm"));
      }
      await expect.poll(() => witness.sync(), { timeout: lab.patienceMs }).toEqual(expected);

      await witness.load({ ...spec, title: "Renamed" });
      const window = { id: element.window, title: expect.stringContaining("Renamed"), bounds: null, pid: witness.pid };
      await expect.poll(() => desktop.windows(), { timeout: lab.patienceMs }).toMatchObject({ windows: [window] });
      const attempts = [
        () => desktop.click("100,100"),
        () => desktop.screenshot("/tmp/bare.png"),
        () => desktop.click('button "Save"', { route: "raw" }),
        () => desktop.key("Return"),
        () => desktop.act("maximize", `#${element.window}`),
      ];
      for (const attempt of attempts)
        await expect(attempt(), String(attempt)).rejects.toMatchObject(refused("unsupported"));
      expect(await witness.sync()).toEqual([]);
    } finally {
      await witness.stop();
    }
  });

  test("doctor says what is missing", async () => {
    const { byId } = await runDoctor(lab);
    expect(byId).toMatchObject(name === "gnome" ? { extension: { status: "fail" } } : { desktop: { status: "warn" } });
  });
});
