import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { inside, startLab } from "../../scripts/lab/index.js";
import { launchWitness } from "../witness/launch.js";
import { Bench, floating } from "./harness/bench.js";
import { sh } from "./harness/doctor.js";
import { pointIn } from "./harness/picture.js";
import { blue, button, clicked, green, red, row, sentinelColour, title } from "./harness/widgets.js";
import { type Probe, withProbe } from "./scenarios/input/helpers.js";
import { refused } from "./scenarios/refusals.js";

describe("with apps that get ten minutes to answer, so that to wait for one is to fail", () => {
  let bench: Bench;
  let save: string;
  beforeAll(async () => {
    const lab = await startLab("sway");
    bench = new Bench(lab, await lab.connect({}, { env: { TRUEPOINT_APP_TIMEOUT: "10m" } }));
    await bench.use("qt");
    await bench.breakIn();
    await bench.show([button("Save", red)]);
    save = pointIn(await bench.expectBox('button "Save"', red));
  });
  afterEach(() => bench.until("other windows to close", async () => (await bench.desktop.windows()).total === 1));
  afterAll(() => bench?.lab.stop());

  async function faulty(...fault: string[]) {
    const app = await bench.lab.start("python3", [`${inside.checkout}/test/witness/faulty.py`, ...fault]);
    onTestFinished(() => app.stop());
    await bench.lab.arrange("Faulty", { x: 900, y: 100, width: 400, height: 300 });
    return app;
  }

  test("a frozen app that has the focus holds up no click on another", async () => {
    const frozen = await launchWitness(bench.lab, "gtk4", {
      title: "Frozen",
      width: 200,
      height: 100,
      root: button("Ice", green),
    });
    try {
      await bench.lab.arrange("Frozen", { x: 900, y: 100 });
      await bench.desktop.click('button "Ice"');
      await frozen.app.signal("SIGSTOP");
      expect(await bench.desktop.click(save)).toMatchObject({ element: { name: "Save" }, reason: "unseen_popup" });
      expect(await bench.desktop.click(save)).toMatchObject({ route: "action" });
      expect(await bench.desktop.find("button", { pid: bench.witness.pid })).toMatchObject({ total: 2 });
      expect(await bench.log()).toEqual([clicked("Save"), clicked("Save")]);
    } finally {
      await frozen.app.signal("SIGKILL");
    }
  });

  test("nor does one that freezes while it is searched for popups", async () => {
    const app = await faulty("freezes", "gtk3");
    expect(await bench.desktop.click(save)).toMatchObject({ element: { name: "Save" }, reason: "unseen_popup" });
    await app.waitForLine((line) => line.startsWith("group "));
    await app.stop();
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test.for(["other", "gtk3"])("a tree with a cycle is read once, in toolkit %s", async (toolkit) => {
    const app = await faulty("cycle", toolkit);
    const { elements } = await bench.desktop.find("*", { pid: app.pid });
    expect(elements.map(({ name }) => name)).toEqual(["Faulty", "group", "button"]);
    expect(await bench.desktop.at("1000,200")).toMatchObject({ element: { name: "button" } });
    await app.stop();
  });

  test("a table of 2^31 cells is not listed, and no app is asked for all its properties", async () => {
    const app = await faulty("endless");
    expect(await bench.desktop.find("button", { pid: app.pid })).toMatchObject({ total: 1 });
    expect(await bench.desktop.find("cell", { pid: app.pid })).toMatchObject({ truncated: true });
    expect(JSON.stringify(await bench.desktop.snapshot({ pid: app.pid, all: true }))).toContain(
      '"childCount":2147483647',
    );
    await bench.desktop.at("1000,200");
    expect(app.lines).toContain("table GetRole");
    expect(app.lines.filter((line) => /table GetChildren|GetAll/.test(line))).toEqual([]);
    await app.stop();
  });

  test("sibling lists share one limit of nodes", async () => {
    const app = await faulty("wide");
    expect(await bench.desktop.find("button", { pid: app.pid })).toMatchObject({ total: 1, truncated: true });
    await app.stop();
    expect(app.lines.filter((line) => /^list\d GetChildren/.test(line))).toHaveLength(1);
  });

  test("a click whose search a busy app held up lands where its window has gone meanwhile", async () => {
    const app = await faulty("slow");
    const click = bench.desktop.click('button "Save"', { route: "raw" });
    await app.waitForLine((line) => line === "busy");
    await bench.lab.arrange(title, { ...floating, y: floating.y + 150 });
    await app.write("\n");
    await click;
    await app.stop();
    await bench.lab.arrange(title, floating);
    await bench.see([sentinelColour]);
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test("nor does it fire behind a modal dialog that has opened meanwhile", async () => {
    const opens = { modal: true, root: button("Done", green) };
    await bench.show([row(button("Save", red), button("Open", blue, { opens }))]);
    await bench.desktop.move(pointIn(await bench.expectBox('button "Open"', blue)));
    const app = await faulty("slow");
    const click = bench.desktop.click('button "Save"', { timeoutMs: 0 }).catch((error) => error);
    await app.waitForLine((line) => line === "busy");
    await sh(bench.lab, "swaymsg 'seat - cursor press button1; seat - cursor release button1'");
    await bench.lab.arrange("Open", { x: 900, y: 600 });
    await app.write("\n");
    expect(await click).toMatchObject({ sent: "no" });
    await app.stop();
    expect((await bench.witness.sync()).filter(({ event }) => event === "click")).toEqual([clicked("Open")]);
    await bench.show([button("Save", red)]);
  });

  test("an act that is cancelled while it waits its turn ends at once, and is never made", async () => {
    const app = await faulty("slow");
    const first = bench.desktop.click('button "Save"');
    await app.waitForLine((line) => line === "busy");
    const program = `import { Client } from "${inside.checkout}/dist/frontends/client/client.js";
      const [client, stop] = [new Client(process.env), new AbortController()];
      await client.call("status", {});
      const click = client.call("click", { target: "${save}" }, stop.signal).catch((error) => error);
      await client.call("status", {});
      stop.abort();
      const { message, sent } = await click;
      console.log(message, sent);
      process.exit();`;
    expect(await bench.lab.run("node", ["--input-type=module", "-e", program])).toMatchObject({
      stdout: "The caller cancelled the call. no\n",
    });
    await app.write("\n");
    await first;
    await app.stop();
    await bench.desktop.move(save);
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test("a close that is paused while it waits says that it was sent", async () => {
    const app = await faulty("stays");
    const closing = bench.desktop.close("faulty", { timeoutMs: 600_000 }).catch((error) => error);
    await app.waitForLine((line) => line === "asked to close");
    await bench.cli(["pause"]);
    await bench.cli(["resume"]);
    expect(await closing).toMatchObject({ kind: "paused", sent: "yes" });
    await app.stop();
  });

  test("disconnect cancels a click that is waiting for its approval", async () => {
    const program = `import { connect } from "${inside.checkout}/dist/index.js";
      const desktop = await connect({ approve: () => desktop.disconnect().then(() => true) });
      console.log(await desktop.click("${save}").catch((error) => error.sent));`;
    expect(await bench.lab.run("node", ["--input-type=module", "-e", program])).toMatchObject({ stdout: "no\n" });
    expect(await bench.log()).toEqual([]);
  });

  test("an app that quits in the middle of a search leaves the others' answers", async () => {
    const app = await faulty("quits");
    const { elements } = await bench.desktop.find("button");
    expect(elements.map(({ name }) => name)).toEqual(["Sentinel", "Save"]);
    expect(await app.waitForExit()).toBe(0);
  });

  test("what is past a limit is refused by name, and the connection lives on", async () => {
    const { desktop } = bench;
    const step = { action: "click", target: save };
    for (const [attempt, kind, limit] of [
      [() => desktop.find("button", { app: "é".repeat(600_000) }), "invalid_arguments", /1048576|1024/],
      [() => desktop.type("x".repeat(100_001)), "invalid_arguments", /100000/],
      [() => desktop.find("group ".repeat(32) + "button"), "invalid_selector", /32 steps/],
      [() => desktop.run({ version: 1, steps: Array(1001).fill(step) }), "invalid_arguments", /1000 steps/],
      [() => desktop.screenshot("/tmp/large.png", { scale: 8 }), "invalid_arguments", /64 million/],
    ] as const) {
      await expect(attempt(), String(attempt)).rejects.toMatchObject({
        ...refused(kind),
        message: expect.stringMatching(limit),
      });
    }
    expect(await bench.log()).toEqual([]);
  });

  test("after the accessibility bus has restarted, the next call finds a new app", async () => {
    const launcher = (
      await sh(bench.lab, "pgrep -f '[a]t-spi-bus-launcher|[a]ccessibility.conf|[a]t-spi2-registryd'")
    ).split("\n");
    await bench.dismiss();
    await sh(
      bench.lab,
      `kill -9 ${launcher.join(" ")}; for pid in ${launcher.join(" ")}; do while grep -qs 'State:.*[RS]' /proc/$pid/status; do sleep 0.05; done; done`,
    );
    await bench.use("gtk4");
    await bench.show([button("Save", red)]);
    expect(await bench.desktop.click('button "Save"', { timeoutMs: bench.lab.patienceMs })).toMatchObject({
      element: { name: "Save" },
    });
    expect(await bench.log()).toEqual([clicked("Save")]);
  });
});

test.for(["sway", "gnome", "x11"] as const)(
  "on %s, a service that is killed in a drag leaves nothing down, and the app alive",
  async (name) => {
    const lab = await startLab(name);
    onTestFinished(() => lab.stop());
    const bench = new Bench(lab, await lab.connect());
    await bench.use("gtk3");
    const dragAndKill = async (probe: Probe) => {
      const { pid } = await bench.desktop.status();
      const via = Array.from({ length: 1000 }, (_, index) => pointIn(probe.box, index % 2 ? 50 : 400));
      const drag = bench.desktop
        .drag(pointIn(probe.box), pointIn(probe.box, 20), { via, modifiers: ["shift"] })
        .catch((error) => error);
      await probe.expect("+Shift_L", "shift press 1");
      await sh(lab, `kill -9 ${pid}`);
      expect(await drag).toMatchObject({ kind: "platform", sent: "maybe" });
      await bench.until("the release", async () => probe.events().some(({ event }) => event === "release"));
      await bench.desktop.click(pointIn(probe.box), { button: "right" });
      const press = await bench.until("the click", async () => probe.events().find(({ button }) => button === 3));
      expect(press.modifiers).toEqual([]);
      expect((await bench.desktop.status()).pid).not.toBe(pid);
    };
    // With these, an app that uses freed memory crashes, and does not get away with it.
    const env = { MALLOC_PERTURB_: "165", GLIBC_TUNABLES: "glibc.malloc.tcache_count=0" };
    await withProbe(bench, dragAndKill, { env });
  },
);

test("after GNOME's extension has restarted, the next click lands", async () => {
  const lab = await startLab("gnome");
  onTestFinished(() => lab.stop());
  const bench = new Bench(lab, await lab.connect());
  await bench.use("gtk3");
  await bench.show([button("Save", red)]);
  const point = pointIn(await bench.expectBox('button "Save"', red));
  await bench.desktop.click(point);
  expect(await bench.log()).toEqual([clicked("Save")]);
  const turn = async (verb: string, state: string) => {
    await sh(lab, `gnome-extensions ${verb} truepoint@truepoint.invalid`);
    await bench.until(state, () => sh(lab, `gnome-extensions info truepoint@truepoint.invalid | grep ': ${state}'`));
  };
  for (let restart = 0; restart < 10; restart++) {
    await turn("disable", "INACTIVE");
    // That takes the old devices away, so that the next pointer is the seat's first, which the app has yet to ask for.
    await sh(lab, "busctl --user call org.gnome.Shell /org/gnome/Shell org.gnome.Shell Eval s 'imports.system.gc()'");
    await turn("enable", "ACTIVE");
    expect(await bench.desktop.click(point)).toMatchObject({ route: "raw" });
    expect(await bench.log()).toEqual([clicked("Save")]);
  }
});
