import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { inside, type Lab, type RemoteDesktop, startLab } from "../../../scripts/lab/index.js";
import { watchLeftovers } from "../../../scripts/lab/leftovers.js";
import { chromiumFlags } from "../../../scripts/survey/subjects/settings.js";
import { Witness } from "../../witness/launch.js";
import { sh } from "../harness/doctor.js";
import { Picture, pointIn } from "../harness/picture.js";
import { cliOf } from "./helpers.js";

const [red, green] = ["#e02020", "#20c020"];
const label = "<b>Save</b>";
let lab: Lab;
let cli: ReturnType<typeof cliOf>;
let person: RemoteDesktop;
let witness: Witness;
const eventually = (probe: () => unknown) => expect.poll(probe, { timeout: lab.patienceMs });
const boxOf = async (colour: string) => (await Picture.of(await lab.look())).boxOf(colour);
const agentClicks = () => cli("click", `button "${label}"`, "--desktop", "work");

const show = (colour: string) =>
  witness.load({
    title: "Work",
    width: 600,
    height: 400,
    root: { type: "button", id: "save", label, colour, width: 300, height: 150 },
  });

beforeAll(async () => {
  lab = await startLab("sway");
  cli = cliOf(lab);
  person = await lab.connect();
  await cli("desktop", "start", "work");
  const app = ["python3", "-B", `${inside.checkout}/test/witness/gtk3.py`];
  witness = new Witness(await lab.start("truepoint", ["desktop", "run", "work", "--", ...app]));
  await show(red);
});
afterAll(async () => {
  await cli("desktop", "stop", "work");
  await lab?.stop();
});

async function watch(...options: string[]) {
  const command = await lab.start("truepoint", ["desktop", "watch", "work", "--no-open", ...options]);
  onTestFinished(() => command.stop());
  return { command, url: await command.waitForLine((line) => line.startsWith("http")) };
}

/** Opens the page in the person's browser, and gives the place of the witness's button in it. */
async function browse(url: string) {
  await show(red);
  const profile = `--user-data-dir=${await sh(lab, "mktemp -d")}`;
  const browser = await lab.start("chromium", [...chromiumFlags.trim().split(/\s+/), profile, `--app=${url}`]);
  onTestFinished(() => browser.stop());
  await eventually(() => boxOf(red)).not.toBeNull();
  await person.wait('heading "work"', { timeoutMs: lab.patienceMs });
  return pointIn((await boxOf(red))!, 20, 20);
}

const pageSays = (text: string) => eventually(async () => JSON.stringify(await person.snapshot())).toContain(text);

test("the page shows the desktop live with its acts, takes no input, and its button pauses", async () => {
  const { command, url } = await watch();
  const button = await browse(url);
  await show(green);
  await eventually(() => boxOf(green)).not.toBeNull();

  await person.click(button, { route: "raw" });
  await agentClicks();
  // The name is shown as text, and not as markup.
  await pageSays(label);
  expect((await witness.sync()).filter(({ event }) => event === "click")).toHaveLength(1);

  await person.click('button "Pause"');
  await pageSays("Paused.");
  expect((await agentClicks()).error.kind).toBe("paused");
  await person.click('button "Resume"');
  await pageSays("Live.");
  expect(await agentClicks()).toHaveProperty("route");

  await command.signal("SIGINT");
  expect(await command.waitForExit()).toBe(0);
  await pageSays("has ended");
});

test("with --control the person's click goes in, and the agent waits until the command has ended", async () => {
  const { command, url } = await watch("--control");
  await person.click(await browse(url), { route: "raw" });
  await witness.waitFor(({ event }) => event === "click");
  await cli("resume");
  expect((await agentClicks()).error.message).toContain("taken over");
  await command.signal("SIGKILL");
  await eventually(agentClicks).toHaveProperty("route");
});

test("it listens on the loopback alone, and a killed command leaves nothing", async () => {
  const leftovers = await watchLeftovers(lab);
  const { command, url } = await watch();
  const listening = () => sh(lab, `awk '$4 == "0A" { print $2 }' /proc/net/tcp /proc/net/tcp6`);
  expect(await listening()).toBe(`0100007F:${Number(new URL(url).port).toString(16).toUpperCase()}`);
  await command.signal("SIGKILL");
  await eventually(leftovers).toEqual([]);
  expect(await listening()).toBe("");
});

test("the command ends with its desktop", async () => {
  const { command } = await watch();
  await cli("desktop", "stop", "work");
  expect([await command.waitForExit(), command.stderr]).toEqual([0, expect.stringContaining("has stopped")]);
});
