import { mkdir, writeFile } from "node:fs/promises";
import { dirname, format, parse, resolve } from "node:path";
import { messageOf } from "../../src/contract/errors.js";
import type { Connection } from "../../src/index.js";
import { type Lab, startLab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import { markClicks, type Spot } from "./marks.js";

const keys = ["1", "2", "8", "×", "4", "+", "9", "="];
const expected = String(128 * 4 + 9);
const screenshot = "/tmp/demo.png";
const trace = "/tmp/demo.html";

async function truepoint(lab: Lab, ...words: string[]): Promise<void> {
  const { exitCode, stderr } = await lab.run("truepoint", words);
  if (exitCode !== 0) throw new Error(stderr);
}

async function openCalculator(lab: Lab): Promise<Connection> {
  await lab.setMonitors([{ width: 900, height: 825, scale: 1.25 }]);
  await lab.start("gnome-calculator");
  await lab.arrange("Calculator", { x: 130, y: 22, width: 460, height: 616 });
  return lab.connect({ scale: 1.25 });
}

/** Stands in for a model that reads the key's place off the picture. From here on, only the pixel is used. */
function locate(lab: Lab, desktop: Connection, key: string): Promise<Spot> {
  const probe = async (): Promise<Spot | null | undefined> =>
    (await desktop.find(`button "${key}"`)).elements.find(({ placement }) => placement === "exact")?.point;
  return waitFor(`the ${key} key`, probe, { timeoutMs: lab.patienceMs });
}

async function demo(lab: Lab, picture: string): Promise<void> {
  const desktop = await openCalculator(lab);
  console.log("GNOME Calculator is open on a private sway desktop at scale 1.25.\n");

  const spots: Spot[] = [];
  for (const key of keys) spots.push(await locate(lab, desktop, key));
  await truepoint(lab, "trace", "start");
  for (const spot of spots) {
    const point = `${spot.x},${spot.y}`;
    const { element, route, via } = await desktop.click(point);
    console.log(`click ${point.padEnd(8)} ${element?.role} "${element?.name}" by ${route} (${via})`);
  }

  const answer = async (): Promise<string | number | undefined> =>
    (await desktop.find("textbox")).elements.find(({ states }) => states.includes("editable"))?.value;
  await waitFor(`the answer ${expected}`, async () => (await answer()) === expected, { timeoutMs: lab.patienceMs });
  console.log(`\n${keys.join("")}${await answer()}, as read from the calculator.`);

  await desktop.screenshot(screenshot);
  await mkdir(dirname(picture), { recursive: true });
  await writeFile(picture, await markClicks(await lab.readFile(screenshot), spots));
  console.log(`The clicks are marked in ${picture}`);

  const page = format({ ...parse(picture), base: undefined, ext: ".html" });
  await truepoint(lab, "trace", "stop", trace);
  await writeFile(page, await lab.readFile(trace));
  console.log(`Their trace is ${page}`);
}

try {
  const lab = await startLab("sway", { packages: "demo" });
  await demo(lab, resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "out/demo.png")).finally(() => lab.stop());
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
