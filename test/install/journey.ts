import { expect } from "vitest";
import type { Lab } from "../../scripts/lab/index.js";
import { waitFor } from "../../scripts/lab/wait.js";
import { sh } from "../desktop/harness/doctor.js";
import { Picture, pointIn } from "../desktop/harness/picture.js";
import { button, clicked, red } from "../desktop/harness/widgets.js";
import { launchWitness, type WitnessOptions } from "../witness/launch.js";
import type { Toolkit } from "../witness/spec.js";

/** Each file, folder and link under the paths, with its mode and its content's hash or its target. */
export async function filesIn(lab: Lab, paths: string, ignored: string[] = []) {
  const prune = ignored.map((path) => `-path ${path} -prune -o`).join(" ");
  const list = `find ${paths} ${prune} -printf '%p %M %l\\n' -type f -exec cksum {} +`;
  return (await sh(lab, `cd; ${list} | sort`)).split("\n");
}

export function showButton(lab: Lab, toolkit: Toolkit, options: WitnessOptions = {}) {
  const root = { type: "column" as const, margin: 40, children: [button("Save", red)] };
  return launchWitness(lab, toolkit, { title: "Witness", width: 640, height: 480, root }, options);
}

/** The main job: a point is read off the command's own screenshot, and clicked by action and then raw. */
export async function clickBothWays(lab: Lab, command: string, witness: Awaited<ReturnType<typeof showButton>>) {
  const truepoint = async (words: string) => JSON.parse(await sh(lab, `${command} ${words} --json`));
  const point = await waitFor(
    "the button to be drawn, and known to the bus",
    async () => {
      await truepoint("screenshot /tmp/journey.png");
      const point = pointIn((await Picture.of(await lab.readFile("/tmp/journey.png"))).boxOf(red)!);
      expect(await truepoint(`at ${point}`)).toMatchObject({ route: "action", element: { name: "Save" } });
      return point;
    },
    { timeoutMs: lab.patienceMs },
  );
  expect(await truepoint(`click ${point}`)).toMatchObject({ route: "action" });
  await witness.waitFor(({ id }) => id === "Save");
  const raw = await truepoint(`click ${point} --route raw`);
  await waitFor("the raw click", async () => (await witness.sync()).length > 1, { timeoutMs: lab.patienceMs });
  expect(witness.events).toEqual([clicked("Save"), clicked("Save")]);
  return raw.via;
}

/** The uninstall keeps the journal, which is the person's to delete. */
export async function readAndDeleteJournal(lab: Lab, command: string) {
  expect(await sh(lab, `${command} log`)).toContain('click button "Save"');
  await sh(lab, "rm ~/.local/state/truepoint/journal.jsonl");
}
