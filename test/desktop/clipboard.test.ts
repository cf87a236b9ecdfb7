import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { type App, type Lab, startLab } from "../../scripts/lab/index.js";
import { inside } from "../../scripts/lab/protocol.js";

const text = "你好🙂";
const mark = "x-kde-passwordManagerHint";

describe.each(["x11", "sway", "gnome", "kde"] as const)("on %s", (name) => {
  let lab: Lab;
  const apps: App[] = [];
  const truepoint = async (...args: string[]) => JSON.parse((await lab.run("truepoint", [...args, "--json"])).stdout);
  const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: lab.patienceMs / 4 });

  async function open(title: string, ...args: string[]) {
    const env = { QT_QPA_PLATFORM: name === "x11" ? "xcb" : "wayland" };
    const script = `${inside.checkout}/test/desktop/harness/clipboard-app.py`;
    const app = await lab.start("python3", [script, title, ...args], { env });
    await lab.arrange(title, { x: 100 + 400 * apps.push(app), y: 100 });
    const { id } = (await truepoint("windows")).windows.find((window: { title: string }) => window.title === title);
    const heard = async (event: string, from = 0) =>
      JSON.parse(await app.waitForLine((line) => line.includes(`"${event}"`), { from, what: event }));
    async function press(key: string, event: string) {
      const from = app.lines.length;
      await truepoint("key", key, "--window", id);
      return heard(event, from);
    }
    return { app, id, heard, copy: () => press("c", "copied"), show: () => press("v", "shown") };
  }

  beforeAll(async () => void (lab = await startLab(name)));
  afterEach(async () => {
    await Promise.all(apps.splice(0).map((app) => app.stop()));
    await lab.run("rm", ["-f", "/tmp/go-on"]);
  });
  afterAll(() => lab?.stop());

  test("an empty clipboard is empty again after a paste", async () => {
    const target = await open("Target");
    expect(await truepoint("type", text, "--window", target.id)).toMatchObject({ method: "pasted" });
    expect(await target.heard("pasted")).toMatchObject({ text });
    await eventually(async () => (await lab.run("pgrep", ["-r", "R,S", "-x", "truepoint-clip"])).stdout).toBe("");
    expect(await target.show()).toMatchObject({ text: "" });
  });

  test("copy gives an app the exact text, which outlasts the service, and clipboard reads what an app has copied", async () => {
    const target = await open("Target");
    await target.copy();
    expect(await truepoint("clipboard")).toMatchObject({ text: "the person's own", truncated: false });
    const lines = `${text}\n\tsecond`;
    expect(await truepoint("copy", lines)).toMatchObject({ effect: "confirmed" });
    const shown = await target.show();
    expect(shown.text).toBe(lines);
    expect(shown.formats).not.toHaveProperty([mark]);
    await lab.run("kill", ["-9", String((await truepoint("status")).pid)]);
    expect(await truepoint("clipboard")).toMatchObject({ text: lines });
  });

  test("the text is marked as a secret, and every format comes back", async () => {
    const { formats } = await (await open("Source")).copy();
    const target = await open("Target");
    expect(await truepoint("type", `${text}\n${text}`, "--window", target.id)).toMatchObject({ warnings: [] });
    expect(await target.heard("pasted")).toMatchObject({ text, formats: { [mark]: expect.any(String) } });
    const after = await target.show();
    expect(after.formats).toMatchObject(formats);
    expect(after.formats).not.toHaveProperty([mark]);
  });

  test("it comes back when the service is killed during the paste", async () => {
    const source = await open("Source");
    await source.copy();
    const target = await open("Target", "stall");
    const { pid } = await truepoint("status");
    const typing = truepoint("type", text, "--window", target.id);
    await target.heard("pasted");
    await lab.run("kill", ["-9", String(pid)]);
    await typing;
    await lab.writeFile("/tmp/go-on", "");
    await eventually(async () => (await target.show()).text).toBe("the person's own");
  });

  test("it is left alone when its owner does not answer", async () => {
    const source = await open("Source");
    const { formats } = await source.copy();
    const target = await open("Target");
    await lab.run("kill", ["-STOP", String(source.app.pid)]);
    const result = await truepoint("type", text, "--window", target.id);
    await lab.run("kill", ["-CONT", String(source.app.pid)]);
    expect(result).toMatchObject({ error: { sent: "no", fix: expect.stringContaining("left alone") } });
    expect((await target.show()).formats).toMatchObject(formats);
  });
});
