import { Command, Option } from "commander";
import { say } from "../lab/host/progress.js";
import { type Lab, startLab } from "../lab/index.js";
import { Contender, installContenders, type Name } from "./contenders.js";
import { type Field, Races, type Timings } from "./races.js";
import { type OfToolkit, report } from "./report.js";
import { resourcesOf } from "./service.js";
import { Subject, type ToolkitName, toolkits } from "./subject.js";

const nodes = 2000;
const rounds = 5;
const finders: Name[] = ["truepoint", "libatspi", "xa11y", "cua-driver"];

const options = new Command("benchmark")
  .description("Time truepoint beside libatspi, xa11y and cua-driver on a private desktop")
  .addOption(new Option("--toolkit <name...>").choices(Object.keys(toolkits)).default(Object.keys(toolkits)))
  .parse()
  .opts<{ toolkit: ToolkitName[] }>();

async function withSubject<T>(
  lab: Lab,
  toolkit: ToolkitName,
  size: number,
  work: (subject: Subject) => Promise<T>,
): Promise<T> {
  say(`${toolkit}, with about ${size} nodes`);
  const subject = await Subject.open(lab, toolkit, size);
  return work(subject).finally(() => subject.witness.stop());
}

async function measure(lab: Lab, races: Races, toolkit: ToolkitName): Promise<OfToolkit> {
  const usual = await withSubject(lab, toolkit, nodes, async (subject) => ({
    find: await races.buttons(subject, finders),
    at: await races.at(subject),
    click: await races.click(subject, "returned"),
    heard: await races.click(subject, "heard"),
  }));
  return withSubject(lab, toolkit, 10 * nodes, async (subject) => {
    await races.untilReadable(subject);
    const large = { find: await races.buttons(subject, ["truepoint"]), at: await races.at(subject) };
    return { toolkit, nodes: races.nodes, ...usual, large, ...(await resourcesOf(lab, false)) };
  });
}

await installContenders();
const lab = await startLab("sway");
try {
  await lab.setMonitors([{ width: 1920, height: 1080, scale: 1 }]);
  const started = [...finders, "floor" as const].map(async (name) => [name, await Contender.start(lab, name)]);
  const field = Object.fromEntries(await Promise.all(started)) as Field;
  const races = new Races(lab, field, rounds);
  const general = await withSubject(
    lab,
    "gtk3",
    nodes,
    async (): Promise<Record<"screenshot" | "command", Timings>> => ({
      screenshot: await races.screenshot(),
      command: await races.command(),
    }),
  );
  const measured: OfToolkit[] = [];
  for (const toolkit of options.toolkit) {
    measured.push(await measure(lab, races, toolkit));
    // Without a main loop, libatspi never learns of an app that starts after its first walk.
    await field.libatspi.stop();
    field.libatspi = await Contender.start(lab, "libatspi");
  }
  const { text, met } = report({ toolkits: measured, ...general, restedMegabytes: (await resourcesOf(lab)).megabytes });
  console.log(text);
  process.exitCode = met ? 0 : 1;
} finally {
  await lab.stop();
}
