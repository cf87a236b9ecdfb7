import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../../scripts/lab/index.js";
import { launchWitness } from "../witness/launch.js";
import { Bench } from "./harness/bench.js";
import { pointIn } from "./harness/picture.js";
import { button, clicked, control, green, red, row } from "./harness/widgets.js";

describe("the service and the CLI", () => {
  let bench: Bench;
  const json = async (...args: string[]) => JSON.parse((await bench.cli([...args, "--json"])).stdout);
  const shell = async (script: string) => (await bench.lab.run("sh", ["-c", script])).stdout.trim();

  async function killService() {
    const { pid } = await json("status");
    await shell(`kill -9 ${pid}`);
    await bench.until("the service to end", async () => !(await shell(`grep -s 'State:.*[RS]' /proc/${pid}/status`)));
    return pid;
  }

  beforeAll(async () => {
    const lab = await startLab("sway");
    bench = new Bench(lab, await lab.connect());
    await bench.use("qt");
    await bench.breakIn();
    await bench.show([row(button("Save", red), control("entry", "Name", undefined, { text: "Ada" }))]);
  });
  afterAll(() => bench?.lab.stop());

  test("a newcomer takes a screenshot, reads a point off it and clicks", async () => {
    const point = pointIn(await bench.expectBox('button "Save"', red));
    expect((await bench.cli(["screenshot", "my screen.jpg"])).stdout).toContain("/home/lab/my screen.jpg 1600x1000");
    expect((await bench.lab.readFile("/home/lab/my screen.jpg")).subarray(0, 2).toString("hex")).toBe("ffd8");
    const { stdout, exitCode } = await bench.cli(["click", point]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^unverified \(action\): button "Save" @e\d+/);
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test("the lists describe the desktop", async () => {
    const bounds = { x: 0, y: 0, width: 800, height: 500 };
    expect(await json("monitors", "--fit", "800x800")).toMatchObject({
      monitors: [{ bounds, scale: 1 }],
      total: 1,
      truncated: false,
    });
    const { windows } = await json("windows");
    expect(windows).toMatchObject([{ title: "Witness", pid: bench.witness.pid, focused: true, visible: true }]);
    const { apps } = await json("apps");
    expect(apps).toMatchObject([
      { toolkit: expect.stringMatching(/^Qt 6/), accessible: true, windows: [windows[0].id] },
    ]);
    expect(await json("find", "text_field", "--app", apps[0].name)).toMatchObject({
      elements: [{ value: "Ada" }],
      unresponsive: [],
    });
    expect(await json("find", "button", "--limit", "1")).toMatchObject({ total: 2, truncated: true });
  });

  test("a screenshot that cannot be written says why", async () => {
    const { error } = await json("screenshot", "/nowhere/screen.png");
    expect(error).toMatchObject({ kind: "invalid_arguments", message: expect.stringContaining("/nowhere/screen.png") });
  });

  test("its socket is private, and the screen reader stays off", async () => {
    expect(await shell("stat -c %a $XDG_RUNTIME_DIR/truepoint")).toBe("700");
    expect(await shell("gsettings get org.gnome.desktop.a11y.applications screen-reader-enabled")).toBe("false");
  });

  test("after it is killed, twenty clients that start at once get one new service, which reuses no ref", async () => {
    const before = await bench.element('button "Save"');
    const killed = await killService();
    const pids = (await Promise.all(Array.from({ length: 20 }, () => json("status")))).map(({ pid }) => pid);
    expect(new Set(pids).size).toBe(1);
    expect(pids[0]).not.toBe(killed);
    expect((await bench.element('button "Save"')).ref).not.toBe(before.ref);
    await expect(bench.desktop.click(before.ref)).rejects.toMatchObject({ kind: "stale_ref" });
  });

  test("told to stop just after a picture, it shuts down in order and leaves no grim", async () => {
    await bench.picture();
    await bench.until("the next grim", () => shell("pgrep -x grim"));
    await shell(`kill ${(await json("status")).pid}`);
    const left = () => shell("ls $XDG_RUNTIME_DIR/truepoint/*.sock; pgrep -x -r R,S grim");
    await expect.poll(left, { timeout: bench.lab.patienceMs }).toBe("");
  });

  test("an idle service of another build is replaced", async () => {
    const { pid } = await json("status");
    await shell(
      "mkdir /tmp/other && cd /lab/checkout && cp -r dist package.json /tmp/other && ln -s $PWD/node_modules /tmp/other",
    );
    const other = JSON.parse(await shell("node /tmp/other/dist/frontends/cli/main.js status --json"));
    expect(other.pid).not.toBe(pid);
    expect((await json("status")).pid).not.toBe(other.pid);
  });

  test("reads do not queue behind an act, and a client that goes away takes its act along", async () => {
    const connections = async () => Number(await shell("grep -c 'truepoint/.*sock' /proc/net/unix"));
    await bench.desktop.status();
    const before = await connections();
    const waiting = await bench.lab.start("truepoint", ["click", 'button "Never"', "--timeout", "9m"]);
    onTestFinished(() => waiting.stop());
    await bench.until("the client to connect", async () => (await connections()) > before);
    expect((await json("windows")).total).toBe(1);
    await waiting.stop();
    await bench.desktop.click('button "Save"');
    expect(await bench.log()).toEqual([clicked("Save")]);
  });

  test("a frozen app is named, clicked raw, and used again once it answers", async () => {
    const root = button("Ice", green);
    const frozen = await launchWitness(bench.lab, "gtk4", { title: "Frozen", width: 200, height: 100, root });
    onTestFinished(() => frozen.stop());
    await bench.lab.arrange("Frozen", { x: 900, y: 100 });
    const point = pointIn(await bench.expectBox('button "Ice"', green));
    await shell(`kill -STOP ${frozen.pid}`);
    const found = await bench.desktop.find("button");
    expect(found).toMatchObject({ total: 2, unresponsive: [expect.stringContaining("gtk4")] });
    expect(await bench.desktop.click(point)).toMatchObject({
      route: "raw",
      reason: "unresponsive",
      warnings: [{ kind: "unresponsive" }],
    });
    await shell(`kill -CONT ${frozen.pid}`);
    await frozen.waitFor(({ id }) => id === "Ice");
    await bench.element('button "Ice"');
    expect(await frozen.sync()).toEqual([clicked("Ice")]);
  });

  test("a click whose handler keeps its app busy says to wait, and not to click again", async () => {
    const root = button("Export", green, { freezes: true });
    const busy = await launchWitness(bench.lab, "gtk4", { title: "Busy", width: 200, height: 100, root });
    onTestFinished(() => busy.stop());
    await bench.lab.arrange("Busy", { x: 900, y: 100 });
    const result = await bench.desktop.click('button "Export"', { verify: true });
    await shell(`kill -CONT ${busy.pid}`);
    expect(result).toMatchObject({
      route: "action",
      effect: "unverified",
      warnings: [{ kind: "unresponsive" }],
      escalation: expect.stringContaining("do not send it again"),
    });
    expect(await busy.sync()).toEqual([clicked("Export")]);
  });
});

test("on GNOME without the extension a click says how to install it, and nothing is sent", async () => {
  const lab = await startLab("gnome", { extension: false });
  onTestFinished(() => lab.stop());
  const witness = await launchWitness(lab, "gtk4", {
    title: "One",
    width: 400,
    height: 300,
    root: button("Save", red),
  });
  await lab.arrange("One", "tiled");
  const { stdout, exitCode } = await lab.run("truepoint", ["click", "60,90", "--json"]);
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).error).toMatchObject({
    kind: "unsupported",
    sent: "no",
    fix: expect.stringContaining("gnome-shell-extension"),
  });
  expect(await witness.sync()).toEqual([]);
});
