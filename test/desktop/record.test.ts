import { afterAll, beforeAll, expect, test } from "vitest";
import { inside, type Lab, startLab } from "../../scripts/lab/index.js";
import { waitFor } from "../../scripts/lab/wait.js";
import type { Connection } from "../../src/index.js";
import { launchWitness } from "../witness/launch.js";
import type { WitnessEvent } from "../witness/spec.js";
import { browserCommand } from "../witness/web/browsers.js";
import { edgeError, Picture, pointIn } from "./harness/picture.js";
import { button, control, green, page, red } from "./harness/widgets.js";

const password = "hunter2&Ü";
const markup = `<img src=x onerror="document.title='hacked'"></script>`;
const [trace, plan] = ["/tmp/job.html", "/tmp/job.json"];
const form = page([
  control("entry", "User"),
  control("entry", "Password", undefined, { password: true }),
  control("checkbox", "Remember"),
  control("dropdown", "Fruit", undefined, { options: ["Apple", "Pear"] }),
  control("canvas", "Sheet", green),
  button("Send", red, { label: markup }),
]);

let lab: Lab;
/** What the app logged of the traced job. */
let done: WitnessEvent[];
beforeAll(async () => void (lab = await startLab("sway")));
afterAll(() => lab?.stop());

async function cli(words: string[], env = {}) {
  const { stdout, stderr, exitCode } = await lab.run("truepoint", words, { env: { TRUEPOINT_TIMEOUT: "30s", ...env } });
  expect(exitCode, stderr).toBe(0);
  return stdout;
}
const until = <T>(what: string, probe: () => Promise<T | null>) => waitFor(what, probe, { timeoutMs: lab.patienceMs });

/** A witness on a new desktop of the agent's own, at a place. */
async function formOn(desktop: string, place: string) {
  await cli(["desktop", "start", desktop]);
  const witness = await launchWitness(lab, "gtk3", form, { desktop });
  const agent = await lab.connect({ desktop }, { env: { TRUEPOINT_TIMEOUT: "30s" } });
  await agent.act("resize-to", "window", "700x600");
  await agent.act("move-to", "window", place);
  return { witness, agent };
}

function pointOn(agent: Connection, colour: string, dx?: number) {
  return until(colour, async () => {
    const box = (await Picture.of(await lab.readFile((await agent.screenshot("/tmp/seen.png")).path))).boxOf(colour);
    return box && pointIn(box, dx);
  });
}

test("a job of points and refs is traced, and is written after its desktop has ended, without the password", async () => {
  const { witness, agent } = await formOn("first", "40,30");
  const [sheet, send] = [await pointOn(agent, green, 17), await pointOn(agent, red)];
  await cli(["trace", "start", "--desktop", "first"]);
  const [user] = (await agent.find('textbox "User"')).elements;
  await agent.click(user.point!);
  await agent.type(`zoë\t${password}`);
  await agent.click((await agent.find("checkbox")).elements[0].ref);
  await agent.act("select", "combobox", "Pear");
  await expect(agent.click('button "Missing"', { timeoutMs: 200 })).rejects.toMatchObject({ kind: "no_match" });
  await agent.click(sheet);
  await agent.click(send);
  await witness.waitFor(({ id }) => id === "Send");
  done = await witness.sync();
  expect(done).toContainEqual({ event: "change", id: "Password", value: password });
  await cli(["desktop", "stop", "first"]);

  expect((await lab.run("truepoint", ["trace", "stop", "/nowhere/job.html", "--desktop", "first"])).exitCode).toBe(2);
  expect(await cli(["trace", "stop", trace, "--plan", plan, "--desktop", "first"])).toContain("TRUEPOINT_SECRET_");
  const log = await cli(["log", "--desktop", "first"]);
  expect(log).toMatch(/first {2}library {2}click checkbox "Remember" in \S+: confirmed \(raw\)/);
  expect(log).not.toMatch(/zoë|Pear/);
  const search = await lab.run("grep", ["-rl", "hunter2", trace, plan, `${inside.home}/.local/state/truepoint`]);
  expect([search.exitCode, search.stdout]).toEqual([1, ""]);
});

test("its plan does the same on a new desktop, where the window is somewhere else", async () => {
  const { witness } = await formOn("second", "420,150");
  const text = (await lab.readFile(plan)).toString();
  expect(text).not.toContain("@e");
  const [variable] = /TRUEPOINT_SECRET_\d+/.exec(text)!;
  await cli(["run", plan, "--desktop", "second"], { [variable]: password });
  await witness.waitFor(({ id }) => id === "Send");
  // A text may be typed in other pieces.
  const lastOfEach = (events: WitnessEvent[]) => [...new Map(events.map((each) => [`${each.event} ${each.id}`, each]))];
  expect(lastOfEach(await witness.sync())).toEqual(lastOfEach(done));
  await cli(["desktop", "stop", "second"]);
});

test("its page shows the marked pictures in Chromium, and a name as text", async () => {
  const flags = ["--ozone-platform=wayland", "--force-renderer-accessibility"];
  const [program, words] = browserCommand(
    "chromium-app",
    "/tmp/viewer",
    `file://${trace}`,
    { width: 1600, height: 1000 },
    flags,
  );
  await lab.start(program, words);
  await lab.arrange("truepoint trace", "tiled");
  const reader = await lab.connect({}, { env: { TRUEPOINT_TIMEOUT: "30s" } });
  await reader.click('button[name$=": failed"]');
  await reader.wait('region "Result and changes"', { text: 'Nothing matches button "Missing"' });
  await reader.key("Down", { repeat: 2 });
  await reader.wait('region "Result and changes"', { text: "<img src=x onerror=" });
  await reader.wait('region "Route and steps"', { text: "chose the raw route" });
  expect((await reader.windows()).windows.map(({ title }) => title)).toEqual(["truepoint trace"]);

  // The box of the act lies around the red button, in the picture before it.
  await reader.click('button "Before"');
  const { bounds } = (await reader.wait('img "Before"')).element!;
  await until("the box around the button", async () => {
    const { path } = await reader.zoom(
      [bounds!.x, bounds!.y, bounds!.x + bounds!.width, bounds!.y + bounds!.height],
      "/tmp/seen.png",
    );
    const picture = await Picture.of(await lab.readFile(path));
    const [box, fill] = [picture.boxOf("#e5146f"), picture.boxOf("#fc020c")];
    return box && fill && edgeError(box, fill) <= 5;
  });
});

test("a terminal's commands are traced, and not what is typed at its password prompt", async () => {
  const terminal = await lab.start("foot", ["bash", "--norc"]);
  const shows = (words: string) => cli(["wait", `text "${words}"`, "--app", "foot"]);
  await until("the terminal", async () => (await cli(["windows"])).includes("foot") || null);
  await shows("bash");
  await cli(["trace", "start"]);
  await cli(["type", "printf Pass%s word; read -s pw; echo $pw > /tmp/heard; printf Ther%s eafter\n"]);
  await shows("Password");
  await cli(["type", "opensesame\n"]);
  await shows("Thereafter");
  await cli(["trace", "stop", "/tmp/terminal.html", "--plan", "/tmp/terminal.json"]);
  await terminal.stop();
  const [heard, ...files] = await Promise.all(
    ["heard", "terminal.html", "terminal.json"].map(async (name) => String(await lab.readFile(`/tmp/${name}`))),
  );
  expect(heard).toBe("opensesame\n");
  for (const file of files) expect([file.includes("read -s"), file.includes("opensesame")]).toEqual([true, false]);
});
