import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { defaultMonitor, inside, startLab } from "../../scripts/lab/index.js";
import { Bench } from "./harness/bench.js";
import { edgeError, Picture, pointIn } from "./harness/picture.js";
import { blue, button, changed, clicked, control, green, red, row } from "./harness/widgets.js";
import { along } from "./scenarios/agents/journey.js";
import { mcpClient, readResult } from "./scenarios/agents/mcp-client.js";

let bench: Bench;
beforeAll(async () => {
  const lab = await startLab("sway");
  bench = new Bench(lab, await lab.connect());
  await bench.use("qt");
  await bench.breakIn();
});
afterAll(() => bench?.lab.stop());

const form = [row(control("entry", "Name", red), button("Send", green)), control("canvas", "Canvas", blue)];
const fit = "1280x800";

/** Where the form's controls are in a picture of that view. */
async function seeForm(view = { fit }) {
  const [field, send, canvas] = (await bench.see([red, green, blue], view)).map((box) => along(box));
  return { field, send, canvas };
}

const use = (name: string, input = {}) => ({ type: "tool_use", id: name, name, toolset_name: "computer", input });
const pictureOf = (base64: string) => Picture.of(Buffer.from(base64, "base64"));
const pressed = (modifiers: string[]) => expect.objectContaining({ event: "press", id: "Canvas", modifiers });

function adapterCommand(maker: string, options: object, ...calls: [string, unknown?][]) {
  const script = `${inside.checkout}/test/desktop/scenarios/agents/adapter-calls.js`;
  return [script, ...[maker, options, calls].map((value) => JSON.stringify(value))];
}

async function adapter(...given: Parameters<typeof adapterCommand>) {
  const { stdout, stderr, exitCode } = await bench.lab.run("node", adapterCommand(...given));
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe("MCP", () => {
  beforeEach(() => bench.show(form));

  test("a cancelled call stops waiting, and lets go of its key", async () => {
    const { canvas } = await seeForm();
    const { call } = await mcpClient(bench.lab);
    async function cancelled(name: string, given: object, underWay: () => Promise<unknown>) {
      const stop = new AbortController();
      const outcome = call(name, given, stop.signal).catch(() => "cancelled");
      await underWay();
      stop.abort();
      expect(await outcome).toBe("cancelled");
    }
    // Either call would hold up the acts after it for longer than they are waited for.
    await cancelled("click", { target: 'button "Late"', timeoutMs: 300_000 }, () => call("windows"));
    await call("click", { target: 'textbox "Name"' });
    await cancelled("key", { chord: "shift+x", holdMs: 300_000 }, () =>
      bench.witness.waitFor(({ id }) => id === "Name"),
    );
    await call("click", { target: canvas.join() });
    expect((await bench.log()).at(-1)).toEqual(pressed([]));
  });

  test("when its host goes away it ends, and lets go of what it left down", async () => {
    const { canvas } = await seeForm();
    const { call, client, server } = await mcpClient(bench.lab);
    await call("key", { chord: "ctrl", down: true });
    await call("click", { target: canvas.join() });
    await client.close();
    expect([await server.waitForExit(), server.stderr]).toEqual([0, ""]);
    // Typing is refused while a key is down.
    await bench.until("the key to come up", () => bench.desktop.type(""));
    await bench.desktop.click(canvas.join());
    expect(await bench.log()).toEqual([pressed(["ctrl"]), pressed([])]);
  });

  test("with --read-only it sees the screen, and a snapshot is its outline", async () => {
    await seeForm();
    const { call } = await mcpClient(bench.lab, ["--read-only"]);
    const drawn = (await call("screenshot")).picture.boxOf(green);
    const [, ref] = /^ +button "Send" (@e\d+)$/m.exec((await call("snapshot")).text);
    const marked = await call("screenshot", { annotate: true });
    expect(marked.picture.width).toBe(1280);
    expect(marked.text).toMatch(new RegExp(`^picture 1280x800\n.*^button "Send" ${ref} -> \\d+,\\d+$`, "ms"));
    const forPrograms = await mcpClient(bench.lab, ["--json"]);
    const { element } = (await forPrograms.call("read", { target: ref })).json;
    expect(edgeError(element.bounds, drawn)).toBeLessThanOrEqual(2);
  });

  test("run takes its steps at the top, tells what each did, and shows the screen after the last", async () => {
    const { send } = await seeForm();
    const { call } = await mcpClient(bench.lab);
    const steps = [
      { action: "read", target: 'button "Send"', name: "label" },
      { action: "click", target: 'button "Send"' },
    ];
    const { text, picture } = await call("run", { steps, then: "screenshot" });
    expect(text).toMatch(/^2 steps done\.\n1\. read \(label\)\n {2}button "Send".*\n2\. click\n.*\npicture 1280x800$/s);
    expect(along(picture.boxOf(green))).toEqual(send);
    expect(await bench.log()).toEqual([clicked("Send")]);
    expect((await call("run", { steps: steps.slice(0, 1), then: "snapshot" })).text).toMatch(/^ +textbox "Name"/m);
  });

  test("--allow-app, --deny-app and pause each keep a click from an app", async () => {
    const target = (await seeForm()).send.join();
    const [{ app }] = (await bench.desktop.windows()).windows;
    const servers = [
      ["--deny-app", `keepassxc,${app}`],
      ["--allow-app", "calculator"],
      ["--allow-app", app, "--allow-app", "calculator"],
    ];
    const [denied, other, allowed] = await Promise.all(
      servers.map((flags) => mcpClient(bench.lab, [...flags, "--json"])),
    );
    for (const { call } of [denied, other]) {
      expect((await call("click", { target })).json.error).toMatchObject({ kind: "permission_denied", sent: "no" });
    }
    await bench.cli(["pause"]);
    const { json } = await allowed.call("click", { target }).finally(() => bench.cli(["resume"]));
    expect(json.error).toMatchObject({ kind: "paused", sent: "no" });
    expect(await bench.log()).toEqual([]);
    await allowed.call("click", { target });
    expect(await bench.log()).toEqual([clicked("Send")]);
  });
});

describe("on a 3840x2160 desktop", () => {
  beforeAll(async () => {
    await bench.setMonitors([{ width: 3840, height: 2160, scale: 1 }]);
    await bench.show(form);
    await seeForm();
    return () => bench.setMonitors([defaultMonitor]);
  });

  test("MCP, started without the desktop's variables, bounds its pictures and follows the latest", async () => {
    const stripped = { WAYLAND_DISPLAY: null, SWAYSOCK: null, DISPLAY: null, DBUS_SESSION_BUS_ADDRESS: null };
    const { call } = await mcpClient(bench.lab, ["--json"], stripped);
    const first = await call("screenshot");
    expect([first.json, first.picture]).toMatchObject(Array(2).fill({ width: 1280, height: 720 }));
    expect((await call("zoom", { region: "0,0,1280,720" })).picture).toMatchObject({ width: 1280, height: 720 });

    const { picture } = await call("screenshot", { fit: "9999x9999" });
    expect(picture).toMatchObject({ width: 1597, height: 898 });
    const click = await call("click", { target: pointIn(picture.boxOf(green)), then: "screenshot" });
    expect(click.json).toMatchObject({ route: "action", element: { name: "Send" }, then: { width: 1597 } });
    expect(click.picture.boxOf(green)).toEqual(picture.boxOf(green));
    expect(await bench.log()).toEqual([clicked("Send")]);
  });

  test("Claude's older tool declares the size of its pictures, which keep to its limit", async () => {
    const options = { version: "computer_20251124", fit: "1920x1080", unattended: true };
    const older = (input: object) => ["execute", { type: "tool_use", id: "a", name: "computer", input }];
    const calls = [["tool"], older({ action: "screenshot" }), older({ action: "zoom", region: [0, 0, 300, 200] })];
    const [tool, ...results] = (await adapter("anthropicComputer", options, ...calls)).outcomes;
    const [screen, zoom] = await Promise.all(results.map(({ content }) => pictureOf(content[0].source.data)));
    expect(tool).toEqual({
      ...{ type: "computer_20251124", name: "computer", enable_zoom: true },
      ...{ display_width_px: screen.width, display_height_px: screen.height },
    });
    expect(screen.width).toBeGreaterThan(1400);
    for (const { width, height } of [screen, zoom]) {
      expect(Math.ceil(width / 28) * Math.ceil(height / 28)).toBeLessThanOrEqual(1568);
    }
    expect(zoom.boxOf(green).width).toBeGreaterThan(3 * screen.boxOf(green).width);
  });
});

describe("the adapters", () => {
  beforeEach(() => bench.show(form));

  test("Claude's batch runs in order up to a point outside the picture, and each act is asked about", async () => {
    const { send, canvas } = await seeForm();
    const batch = [
      use("left_click", { coordinate: canvas, text: "ctrl+shift" }),
      use("left_click", { coordinate: send }),
      use("cursor_position"),
      use("left_click", { coordinate: [1280, 5] }),
      use("left_click", { coordinate: send }),
    ];
    const { outcomes, asked } = await adapter("anthropicComputer", { approve: true }, ["respond", batch]);
    expect(outcomes[0].map(({ content }) => content[0].text)).toEqual([
      ...["Done.", "Done.", `X=${send[0]},Y=${send[1]}`],
      expect.stringMatching(/^off_screen: .*1280x800/),
      expect.stringMatching(/^Not executed/),
    ]);
    expect(asked.map(({ arguments: { target } }) => target)).toEqual([canvas.join(), send.join(), "1280,5"]);
    expect(await bench.log()).toEqual([pressed(["shift", "ctrl"]), clicked("Send")]);
  });

  test("OpenAI's safety check is acknowledged after a yes, and a failure is told beside the picture", async () => {
    const [x, y] = (await seeForm()).send;
    const click = { type: "click", button: "left", x, y };
    const checks = [{ id: "check", code: "malicious_instructions", message: "It may send." }];
    const output = [
      { type: "computer_call", call_id: "one", action: click, pending_safety_checks: checks },
      { type: "computer_call", call_id: "two", actions: [{ ...click, x: 5000 }, click] },
    ];
    const options = { version: "computer_use_preview", unattended: true, approve: true };
    const { outcomes, asked } = await adapter("openaiComputer", options, ["tool"], ["respond", output]);
    const picture = { type: "computer_screenshot", image_url: expect.stringMatching(/^data:image\/png;base64,/) };
    expect(outcomes).toEqual([
      { type: "computer_use_preview", display_width: 1280, display_height: 800, environment: "linux" },
      [
        { type: "computer_call_output", call_id: "one", output: picture, acknowledged_safety_checks: checks },
        { type: "computer_call_output", call_id: "two", output: picture },
        { type: "message", role: "user", content: expect.stringMatching(/two failed.*off_screen/) },
      ],
    ]);
    expect(asked).toMatchObject([{ safetyCheck: "It may send." }]);
    expect(await bench.log()).toEqual([clicked("Send")]);
  });

  test("Gemini's older functions replace a field's text, after a yes to the safety check", async () => {
    const [x, y] = (await seeForm()).field;
    const at = { x: Math.round(x / 1.28), y: Math.round(y / 0.8) };
    const safety_decision = { decision: "require_confirmation", explanation: "It may send." };
    const calls = [
      { name: "type_text_at", args: { ...at, text: "Bob" } },
      { name: "type_text_at", args: { ...at, text: "Ada", press_enter: true, safety_decision } },
      { name: "navigate", args: { url: "about:blank" } },
    ];
    const { outcomes, asked } = await adapter("geminiComputer", { unattended: true, approve: true }, [
      "respond",
      calls,
    ]);
    expect(outcomes[0].map(({ functionResponse: { response, parts } }) => [response, parts.length])).toEqual([
      [{ url: "desktop://screen" }, 1],
      [{ url: "desktop://screen", safety_acknowledgement: "true" }, 1],
      [{ url: "desktop://screen", error: expect.stringContaining("needs a web browser") }, 1],
    ]);
    expect(asked).toMatchObject([{ operation: "type_text_at", safetyCheck: "It may send." }]);
    expect((await bench.log()).slice(-2)).toEqual([changed("Name", "Ada"), { event: "activate", id: "Name" }]);
  });

  test("the agent tool clicks and shows the screen; without a terminal or a yes nothing is sent", async () => {
    const { send } = await seeForm();
    const click = ["execute", { operation: "click", target: send.join(), then: "screenshot" }];
    const [refused, done] = await Promise.all(
      [{}, { approve: true }].map(async (options) =>
        readResult((await adapter("desktopTool", options, click)).outcomes[0]),
      ),
    );
    expect(refused.text).toMatch(/^truepoint: permission_denied: .*\nfix: .*$/);
    expect(along(done.picture.boxOf(green))).toEqual(send);
    expect(await bench.log()).toEqual([clicked("Send")]);
  });
});

describe("the question on the terminal", () => {
  beforeEach(() => bench.show(form));

  /** A command that runs Claude's batch on a terminal of its own, and copies what that shows to a file. */
  async function onTerminal(batch: object[], log: string) {
    const words = adapterCommand("anthropicComputer", {}, ["respond", batch]);
    await bench.lab.writeFile(log, "");
    return ["script", "-qefc", `exec node ${words.map((word) => `'${word}'`).join(" ")}`, log];
  }

  const question = (log: string, number: number) =>
    bench.until(`question ${number}`, async () => {
      const parts = String(await bench.lab.readFile(log)).split("Allow it? [y/N]");
      return parts.length > number && parts[number - 1];
    });

  test("it names the control, takes no answer that was typed ahead, and Ctrl-C ends the program", async () => {
    const click = use("left_click", { coordinate: (await seeForm()).send });
    const [command, ...words] = await onTerminal([click, click], "/tmp/ahead.log");
    const program = await bench.lab.start(command, words);
    onTestFinished(() => program.stop());
    await program.write("y\ny");
    expect(await question("/tmp/ahead.log", 1)).toMatch(/asks for: click .*\s+on button "Send"\s+in \S+ "Witness"/);
    expect(await bench.log()).toEqual([]);
    await program.write("y\ny\n");
    await question("/tmp/ahead.log", 2);
    await program.write("\u0003");
    expect(await program.waitForExit()).toBe(130);
    expect(await bench.log()).toEqual([clicked("Send")]);
  });

  test("what the agent types goes to its own window, although the person answers in another", async () => {
    const { field, send } = await seeForm();
    const log = "/tmp/focus.log";
    const batch = [use("left_click", { coordinate: field }), use("type", { text: "Ada" })];
    const words = await onTerminal([...batch, use("left_click", { coordinate: send })], log);
    // It starts once its window is out of the way.
    const terminal = await bench.lab.start("foot", ["-T", "Person", "sh", "-c", 'read _; exec "$@"', "sh", ...words]);
    onTestFinished(() => terminal.stop());
    await bench.lab.arrange("Person", { x: 900, y: 100, width: 600, height: 400 });
    const window = (await bench.desktop.windows()).windows.find(({ title }) => title === "Person").id;
    await bench.desktop.key("Return", { window });

    for (const [index, answer] of ["y", "yes", "n"].entries()) {
      expect(await question(log, index + 1)).toContain('"Witness"');
      await bench.desktop.type(`${answer}\n`, { window });
    }
    await terminal.waitForExit();
    expect(String(await bench.lab.readFile(log))).toContain("This click was not approved");
    expect(await bench.log()).toEqual(["A", "Ad", "Ada"].map((text) => changed("Name", text)));
  });
});
