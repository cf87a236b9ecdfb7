import { Command, Option } from "commander";
import { resolve } from "node:path";
import { say } from "../lab/host/progress.js";
import { type DesktopName, desktopNames } from "../lab/index.js";
import { jobs } from "./jobs/index.js";
import { type Outcome, perform } from "./perform.js";

const options = new Command("jobs")
  .description("Do everyday jobs in real apps over MCP, and count what they take")
  .addOption(new Option("--desktop <name...>").choices(desktopNames).default(["sway", "gnome"]))
  .addOption(new Option("--job <name...>", "by default, all").choices(jobs.map(({ name }) => name)))
  .option("--out <folder>", "for the transcripts", "out/jobs")
  .parse()
  .opts<{ desktop: DesktopName[]; job?: string[]; out: string }>();

const figures = ["calls", "pictures", "bytes", "seconds"] as const;

function table(outcomes: Outcome[]): string {
  const row = (...cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;
  const sum = (figure: (typeof figures)[number]): number => outcomes.reduce((total, each) => total + each[figure], 0);
  const done = outcomes.filter(({ failure }) => !failure).length;
  return [
    row("Job", "App", "Calls", "Pictures", "Bytes", "Seconds", "Result"),
    row(...Array<string>(7).fill("---")),
    ...outcomes.map((each) =>
      row(
        each.job.name,
        each.job.app,
        ...figures.map((figure) => Math.round(each[figure])),
        each.failure ? "failed" : "done",
      ),
    ),
    row("all", "", ...figures.map((figure) => Math.round(sum(figure))), `${done} of ${outcomes.length}`),
  ].join("\n");
}

// npm runs scripts in the package's folder, wherever it was called.
const out = resolve(process.env.INIT_CWD ?? ".", options.out);
for (const desktop of options.desktop) {
  const outcomes: Outcome[] = [];
  for (const job of jobs.filter(({ name }) => options.job?.includes(name) ?? true)) {
    const outcome = await perform(job, desktop, out);
    say(`${desktop} ${job.name}: ${outcome.failure ?? "done"}`);
    if (outcome.failure) process.exitCode = 1;
    outcomes.push(outcome);
  }
  console.log(`\n## ${desktop}\n\n${table(outcomes)}`);
}
