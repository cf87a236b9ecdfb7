import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { inside, type Lab, startLab } from "../../../scripts/lab/index.js";
import { launchWitness, Witness } from "../../witness/launch.js";
import { setCursor } from "../harness/cursor.js";
import { sh } from "../harness/doctor.js";
import { cliOf, doJobs, prepareJobs, slow, startOwn } from "./helpers.js";

describe.each(slow ? (["gnome", "hyprland"] as const) : (["gnome"] as const))("beside the person's %s", (name) => {
  let lab: Lab;
  let cli: ReturnType<typeof cliOf>;
  beforeAll(async () => void (cli = cliOf((lab = await startLab(name)))));
  afterAll(() => lab?.stop());
  const open = (...words: string[]) => cli("open", ...words, "--timeout", `${lab.patienceMs}ms`);

  /** Under emulation, Calc alone takes eight minutes to start. Raw input is what could stray to the person's seat. */
  async function fillInForm() {
    const app = ["python3", "-B", `${inside.checkout}/test/witness/gtk3.py`];
    const form = new Witness(await lab.start("truepoint", ["desktop", "run", "work", "--", ...app]));
    await form.load({ title: "Form", width: 500, height: 200, root: { type: "entry", id: "city", label: "City" } });
    const agent = await lab.connect({ desktop: "work" });
    await agent.click('textbox "City"', { route: "raw", timeoutMs: lab.patienceMs });
    for (const key of "ulm") await agent.key(key);
    await form.waitFor((event) => event.event === "change" && event.value === "ulm");
  }

  test(`${name === "gnome" ? "jobs are done in Calc and Chromium" : "a form is filled in"} while the person types, and keeps every key, the focus and the pointer`, async () => {
    const chosen = name === "gnome" ? await prepareJobs(lab, "sum", "order") : [];
    // The person has both apps open too, which would take over the agent's windows. Emulation cannot afford that.
    for (const app of name === "gnome" ? ["LibreOffice Calc", "chromium"] : []) {
      const { window } = await open(app);
      onTestFinished(async () => void (await lab.run("kill", ["-9", String(window.pid)])));
    }
    // There, the service would not start in time beside the typing.
    if (name === "hyprland") await startOwn(lab, "work");
    const witness = await launchWitness(lab, "gtk3", {
      title: "Letter",
      width: 500,
      height: 200,
      root: { type: "entry", id: "letter", label: "Letter", width: 400 },
    });
    onTestFinished(() => witness.stop());
    if (name === "hyprland") await setCursor(lab, false);
    const person = await lab.connect();
    await person.click('textbox "Letter"', { route: "raw", pid: witness.pid, timeoutMs: lab.patienceMs });
    const seat = async () => ({
      pointer: await person.pointer(),
      windows: (await person.windows()).windows.map(({ id, focused }) => ({ id, focused })),
    });
    const before = await seat();

    let [typed, working] = ["", true];
    const typing = async () => {
      while (working) {
        const key = "thequickbrownfox"[typed.length % 16]!;
        await person.key(key);
        typed += key;
        expect(await seat()).toEqual(before);
      }
    };
    const work = () => (name === "gnome" ? doJobs(lab, "work", chosen) : fillInForm());
    await Promise.all([typing(), work().finally(() => (working = false))]);
    await witness.waitFor((event) => event.event === "change" && event.value === typed);
    expect((await witness.sync()).at(-1)).toMatchObject({ value: typed });
    expect(typed.length).toBeGreaterThan(3);
    console.log(`The person typed ${typed.length} keys meanwhile.`);
  });

  if (name !== "gnome") return;

  test("a stop closes a saved document, so that it is not left locked", async () => {
    const [job] = await prepareJobs(lab, "sum");
    await startOwn(lab, "work");
    await open("--uri", Object.keys(job!.files!).at(-1)!, "--desktop", "work");
    expect(await sh(lab, "ls -a")).toContain(".~lock.budget.fods#");
    await cli("desktop", "stop", "work");
    expect(await sh(lab, "ls -a")).not.toContain(".~lock");
  });

  test.for([
    ["org.gnome.TextEditor", "textbox"],
    ["featherpad", "textbox"],
    ["firefox-esr", 'button "Reload"'],
  ])("%s opens apart from the person's running copy, and has a tree", async ([app, control]) => {
    const theirs = (await open(app)).window;
    onTestFinished(async () => void (await lab.run("kill", ["-9", String(theirs.pid)])));
    const ids = async () => (await cli("windows")).windows.map(({ id }: { id: string }) => id);
    const before = await ids();
    await startOwn(lab, "twin");
    const { window } = await open(app, "--desktop", "twin");
    expect(window.pid).not.toBe(theirs.pid);
    expect(await cli("wait", control, "--desktop", "twin", "--timeout", "60s")).toHaveProperty("element");
    expect(await ids()).toEqual(before);
  });

  test("no variable, setting or clipboard content crosses, and files are shared", async () => {
    onTestFinished(async () => void (await cli("desktop", "stop", "apart")));
    await sh(lab, "SOME_TOKEN=secret truepoint desktop start apart");
    const run = (script: string) => sh(lab, `SOME_TOKEN=secret truepoint desktop run apart -- sh -ec '${script}'`);
    const variables = await run("env");
    expect(variables).not.toContain("secret");
    for (const value of (await sh(lab, "echo DISPLAY=$DISPLAY; echo $DBUS_SESSION_BUS_ADDRESS")).split("\n"))
      expect(variables).not.toContain(`${value}\n`);

    const setting = "org.gnome.desktop.interface clock-format";
    expect(await run(`gsettings set ${setting} 12h; gsettings get ${setting}; echo shared > ~/note`)).toBe("'12h'");
    expect(await sh(lab, `gsettings get ${setting}; cat ~/note`)).toBe("'24h'\nshared");

    await run("gio trash ~/note");
    expect(await sh(lab, "cat ~/.local/share/Trash/files/note")).toBe("shared");

    await cli("copy", "mine");
    await cli("copy", "the agent's", "--desktop", "apart");
    expect([(await cli("clipboard")).text, await run("wl-paste")]).toEqual(["mine", "the agent's"]);
    expect(await cliOf(lab, { WAYLAND_DISPLAY: null, DISPLAY: null })("status")).toMatchObject({
      desktop: { kind: "gnome" },
    });
    expect(
      await lab.run("truepoint", ["desktop", "run", "apart", "--", "sh", "-c", "cat; exit 7"], { input: "in" }),
    ).toMatchObject({ stdout: "in", exitCode: 7 });
  });
});
