import { Command, InvalidArgumentError, Option } from "commander";
import { resolve } from "node:path";
import { messageOf } from "../../src/contract/errors.js";
import { say } from "../lab/host/progress.js";
import { desktopNames } from "../lab/index.js";
import { figuresOf, missedTargets } from "./figures.js";
import { report } from "./report.js";
import { subjects } from "./subjects/catalogue.js";
import { survey, type SurveyOptions } from "./survey.js";

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

function scale(text: string): number {
  if (!(Number(text) >= 1 && Number(text) <= 3)) throw new InvalidArgumentError("Expected a number from 1 to 3.");
  return Number(text);
}

const options = new Command("survey")
  .description("Click the same points by auto and by raw input in two desktops, and compare what happens")
  .option("--seed <n>", "decides the layouts and the points", whole, 1)
  .option("--points <n>", "how many to compare, shared among the subjects", whole, 1000)
  .addOption(new Option("--desktop <name>").choices(desktopNames).default("sway"))
  .option("--scale <n>", "the monitor's scale; X11 has only 1", scale, 1.25)
  .addOption(new Option("--subject <name...>", "by default, all").choices(subjects.map(({ name }) => name)))
  .option("--out <folder>", "for every step, and the evidence of each fault", "out/survey")
  .parse()
  .opts<SurveyOptions>();

try {
  // npm runs scripts in the package's folder, wherever it was called.
  const records = await survey({ ...options, out: resolve(process.env.INIT_CWD ?? ".", options.out) }, say);
  console.log(report(records));
  if (missedTargets(figuresOf(records)).length > 0) process.exitCode = 1;
} catch (error) {
  say(messageOf(error));
  process.exitCode = 1;
}
