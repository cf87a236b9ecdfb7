import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type Lab, type RemoteDesktop, startLab } from "../../scripts/lab/index.js";
import {
  clickEach,
  nearMisses,
  openButtons,
  openTerminal,
  share,
  sum,
  typeAndRead,
} from "../../scripts/pixels/measure.js";
import { commandsOf, labelsOf, monitorAt } from "../../scripts/pixels/samples.js";
import { runDoctor, sh } from "./harness/doctor.js";
import { example } from "./harness/examples.js";

let lab: Lab;
let desktop: RemoteDesktop;

function on(name: "sway" | "labwc") {
  beforeAll(async () => {
    lab = await startLab(name);
    desktop = await lab.connect({}, { env: { TRUEPOINT_TIMEOUT: `${lab.patienceMs}ms` } });
  });
  afterAll(() => lab?.stop());
}

describe("on sway", () => {
  on("sway");

  test("in foot, commands are typed, and their output is waited for and read with 98 % of characters right", async () => {
    const terminal = await openTerminal(lab, { options: [] });
    onTestFinished(() => terminal.stop());
    const tallies = [];
    for (const command of commandsOf("held-out")) tallies.push(await typeAndRead(lab, desktop, command));
    expect(share(sum(tallies))).toBeGreaterThanOrEqual(0.98);

    await desktop.type("clear; echo Compil''ing; read; clear\n");
    const { element } = await desktop.wait('text "Compiling"', { app: "foot" });
    expect(element).toMatchObject({ source: "pixels", placement: "estimated", name: "Compiling" });
    const gone = (timeoutMs: number) => desktop.wait('text "Compiling"', { app: "foot", until: "gone", timeoutMs });
    await expect(gone(0)).rejects.toMatchObject({ kind: "timeout" });
    await desktop.key("Return");
    await gone(lab.patienceMs);
    expect(await sh(lab, example("pixels", "Text from pixels"))).toMatch(/^ {2}total \d+$/m);
  });

  test("in Chromium without its flag, buttons are clicked by their words, and never a wrong one", async () => {
    await lab.setMonitors([monitorAt(1.25)]);
    const labels = labelsOf("held-out");
    const witness = await openButtons(lab, labels, true);
    onTestFinished(() => witness.stop());
    await desktop.wait(`text "${labels[0]}"`);
    const some = labels.filter((_, index) => index % 5 === 0);
    const { right, wrong } = await clickEach(desktop, witness, some);
    expect(wrong).toEqual([]);
    expect(right.length).toBeGreaterThanOrEqual(0.95 * some.length);
    const absent = nearMisses(labels).filter((_, index) => index % 8 === 0);
    expect(await clickEach(desktop, witness, absent)).toMatchObject({ refused: { length: absent.length } });
    expect((await runDoctor(lab)).byId.ocr).toMatchObject({ status: "ok" });
  });
});

describe("on labwc, where only the whole screen can be read", () => {
  on("labwc");

  test("a terminal's output is waited for, and a scope is refused once there are two windows", async () => {
    await lab.start("foot", ["bash", "--norc"]);
    await expect.poll(async () => (await desktop.windows()).total, { timeout: lab.patienceMs }).toBe(1);
    await desktop.type("echo $((111 * 7)) apples\n");
    expect((await desktop.wait('text "777 apples"', { app: "foot" })).element).toMatchObject({ source: "pixels" });
    await lab.start("foot", ["--app-id", "other", "cat"]);
    await expect.poll(async () => (await desktop.windows()).total, { timeout: lab.patienceMs }).toBe(2);
    await expect(desktop.read("window", { app: "foot" })).rejects.toMatchObject({ kind: "unsupported" });
  });
});
