import { Command, Option } from "commander";
import { format } from "prettier";
import { say } from "../lab/host/progress.js";
import { type DesktopName, desktopNames, inside, type Lab, startLab } from "../lab/index.js";
import { buildReleased, installContenders, releasedFolder } from "./contenders.js";
import { type Figures, rowNames } from "./figures.js";
import { toolkits } from "./ledger.js";
import { report } from "./report.js";
import { type Choice, Stage } from "./stage.js";
import { type Released, timeActs, timeReleased } from "./suites/acts.js";
import { appNames, timeApps } from "./suites/apps.js";
import { timeFinds } from "./suites/find.js";
import { timeLarge } from "./suites/large.js";
import { timeOperations } from "./suites/operations.js";

const list = (flag: string, choices: readonly string[], usual = choices): Option =>
  new Option(`${flag} <name...>`).choices(choices).default(usual, usual === choices ? "all" : usual.join(" "));

const chosen = new Command("benchmark")
  .description("Time truepoint against its targets on private desktops, and print the figures as Markdown")
  .addOption(list("--row", rowNames))
  .addOption(list("--toolkit", toolkits))
  .addOption(list("--app", appNames))
  .addOption(list("--desktop", desktopNames, ["sway", "gnome"]))
  .parse()
  .opts<Choice>();

const figures: Figures = { outcomes: [], times: [] };
let isWhole = true;

/** A suite that breaks down leaves the others to run. */
async function attempt(suite: () => Promise<unknown>): Promise<void> {
  const started = performance.now();
  await suite().catch((error: unknown) => {
    console.error(error);
    isWhole = false;
  });
  say(`that took ${Math.round((performance.now() - started) / 1000)} s`);
}

async function useReleasedExtension(lab: Lab): Promise<void> {
  const source = `${inside.checkout}/${releasedFolder}/dist/gnome-shell-extension`;
  await lab.run("cp", [
    "-rT",
    source,
    `${inside.home}/.local/share/gnome-shell/extensions/truepoint@truepoint.invalid`,
  ]);
  await lab.restart({ extension: "untouched" });
}

async function onDesktop(desktop: DesktopName, work: (lab: Lab) => Promise<void>): Promise<void> {
  const lab = await startLab(desktop, { packages: "apps" });
  await work(lab).finally(() => lab.stop());
}

await installContenders();
if (chosen.row.includes("then")) await buildReleased();
for (const desktop of chosen.desktop) {
  let released: Released = new Map();
  if (chosen.row.includes("then")) {
    await attempt(() =>
      onDesktop(desktop, async (lab) => {
        if (desktop === "gnome") await useReleasedExtension(lab);
        released = await timeReleased(new Stage(lab, chosen, figures, "released"));
      }),
    );
  }
  await onDesktop(desktop, async (lab) => {
    const stage = new Stage(lab, chosen, figures);
    for (const suite of [timeActs, timeOperations, timeFinds, timeApps, timeLarge])
      await attempt(() => suite(stage, released));
  });
}
const { text, met } = report(figures);
console.log(await format(text, { parser: "markdown" }));
if (!isWhole) say("A part of the benchmark broke down, and its figures are missing.");
process.exitCode = met && isWhole ? 0 : 1;
