import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { type App, type Lab, startLab } from "../../scripts/lab/index.js";
import { inside } from "../../scripts/lab/protocol.js";

describe.each(["x11", "x11-composited"] as const)("on %s", (name) => {
  let lab: Lab;
  let desktop: Awaited<ReturnType<Lab["connect"]>>;
  let terminal: App;
  let grabber: App;
  const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: lab.patienceMs / 4 });
  const typed = async () => String(await lab.readFile("/tmp/typed"));
  const grabbedKeys = () => grabber.lines.filter((line) => line === "key").length;
  const focusedTitle = async () => (await desktop.windows()).windows.find(({ focused }) => focused)?.title;

  async function tell(command: string) {
    const from = grabber.lines.length;
    await grabber.write(`${command}\n`);
    await grabber.waitForLine((line) => line === command, { from, what: command });
  }

  beforeAll(async () => {
    lab = await startLab(name);
    desktop = await lab.connect();
  });
  beforeEach(async () => {
    await lab.run("rm", ["-f", "/tmp/typed"]);
    terminal = await lab.start("xterm", ["-T", "Terminal", "-e", "sh", "-c", "stty -icanon; cat > /tmp/typed"]);
    grabber = await lab.start("python3", [`${inside.checkout}/test/desktop/harness/grabber.py`]);
    await eventually(focusedTitle).toBe("Terminal");
    await eventually(typed).toBe("");
  });
  afterEach(() => Promise.all([terminal.stop(), grabber.stop()]));
  afterAll(() => lab?.stop());

  test.each(["root", "menu"])("another client's grab (%s) stops the text, with a true count", async (how) => {
    const outcome = desktop.type("abcdefghij".repeat(2000)).catch((error) => error);
    await eventually(typed).not.toBe("");
    await tell(how);
    const error = await outcome;
    expect(error).toMatchObject({ kind: "focus_changed", sent: "yes" });
    const sent = Number(/(\d+) of 20000 characters/.exec(error.message)?.[1]);
    await eventually(async () => (await typed()).length + grabbedKeys()).toBe(sent);
    expect(grabbedKeys()).toBeLessThanOrEqual(4);
  });

  test("an unknown locker is not typed into", async () => {
    await tell("cover");
    await expect(desktop.type("secret")).rejects.toMatchObject({ kind: "screen_locked", sent: "no" });
  });

  test.each(["own", "menu"])("the focused app's own grab (%s) does not stop the text", async (how) => {
    await tell("window");
    await eventually(focusedTitle).toBe("Grabber");
    const outcome = desktop.type("a".repeat(1000));
    await eventually(grabbedKeys).toBeGreaterThan(0);
    await tell(how);
    await outcome;
    expect(await desktop.type("b")).toMatchObject({ window: { title: "Grabber" } });
    await eventually(grabbedKeys).toBe(1001);
  });

  test("an app that held the keyboard before the service started gets the text", async () => {
    await tell("window");
    await eventually(focusedTitle).toBe("Grabber");
    await tell("own");
    const { pid } = await desktop.status();
    await lab.run("kill", [String(pid)]);
    await eventually(async () => (await desktop.status()).pid).not.toBe(pid);
    await desktop.type("abcdefgh");
    await eventually(grabbedKeys).toBe(8);
  });

  test("a shortcut of the window manager can be held and repeated", async () => {
    // Both take this for the workspace to the left, or above, of which there is none.
    const chord = name === "x11" ? "ctrl+alt+Left" : "ctrl+alt+Up";
    await desktop.key(chord, { holdMs: 300 });
    await desktop.key(chord, { repeat: 20 });
    await desktop.key(chord, { down: true });
    expect(await desktop.key(chord, { up: true })).toMatchObject({ window: { title: "Terminal" } });
    await desktop.type("a");
    await eventually(typed).toBe("a");
  });
});
