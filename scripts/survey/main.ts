import { Command, InvalidArgumentError, Option } from "commander";
import { join, resolve } from "node:path";
import { messageOf } from "../../src/contract/errors.js";
import { say } from "../lab/host/progress.js";
import { desktopNames } from "../lab/index.js";
import { figuresOf, missedTargets } from "./figures.js";
import { report } from "./report.js";
import { subjects } from "./subjects/catalogue.js";
import { replay, survey, type SurveyOptions } from "./survey.js";

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

function scale(text: string): number {
  if (!(Number(text) >= 1 && Number(text) <= 3)) throw new InvalidArgumentError("Expected a number from 1 to 3.");
  return Number(text);
}

function positive(text: string): number {
  if (whole(text) === 0) throw new InvalidArgumentError("Expected at least 1.");
  return Number(text);
}

const { replay: finding, ...options } = new Command("survey")
  .description("Click as an agent in one desktop and as a person in another, and compare what happens")
  .option("--seed <n>", "decides the layouts and the points", whole, 1)
  .option("--points <n>", "how many to compare, shared among the desktops and the subjects", positive, 2000)
  .addOption(new Option("--desktop <name...>").choices(desktopNames).default(["sway", "gnome", "x11"]))
  .option("--scale <n>", "the monitor's scale; X11 always has 1", scale, 1.25)
  .addOption(new Option("--subject <name...>", "by default, all").choices(subjects.map(({ name }) => name)))
  .option("--jobs <n>", "how many desktops to survey at a time", positive, 1)
  .option("--patient", "let the product wait 10 s for an app's answer, for a busy machine")
  .option("--replay <file>", "make the clicks of a finding again, on its desktop and with its seed")
  .option("--out <folder>", "for every step, and the evidence of each fault", "out/survey")
  .parse()
  .opts<SurveyOptions & { replay?: string }>();

/** npm runs scripts in the package's folder, wherever it was called. */
const given = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);

try {
  const out = given(options.out);
  const records = await (finding ? replay(given(finding), join(out, "replay"), say) : survey({ ...options, out }, say));
  console.log(report(records));
  if (missedTargets(figuresOf(records)).length > 0) process.exitCode = 1;
} catch (error) {
  say(messageOf(error));
  process.exitCode = 1;
}
