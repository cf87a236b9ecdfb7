import { Command, InvalidArgumentError, Option } from "commander";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { format } from "prettier";
import { messageOf } from "../../src/contract/errors.js";
import { checkout } from "../lab/host/paths.js";
import { startLab } from "../lab/index.js";
import { Evidence } from "./evidence.js";
import { soak, type SoakOptions } from "./soak.js";

const desktops = ["sway", "gnome"] as const;

function count(given: string): number {
  if (!/^\d+$/.test(given)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(given);
}

const options = new Command("soak")
  .description("Run many clients' operations in four toolkits while windows open and close, and count every act")
  .addOption(new Option("--desktop <name...>").choices(desktops).default(desktops))
  .option("--operations <count>", "on each desktop, rounded up to a multiple of 500", count, 100_000)
  .option("--rest <seconds>", "before the first and the last reading of the service's memory", count, 120)
  .option("--control", "open and close the same windows without truepoint, to see what crashes by itself", false)
  .parse()
  .opts<SoakOptions & { desktop: (typeof desktops)[number][] }>();

for (const desktop of options.desktop) {
  const lab = await startLab(desktop);
  const evidence = new Evidence(lab);
  try {
    const { summary, faults } = await soak(lab, evidence, options);
    const verdict = faults.length > 0 ? faults.join(" ") : "No act was lost or doubled, and the service did not grow.";
    const text = [`### ${desktop}`, `${summary} ${options.control ? "Nothing crashed." : verdict}`, evidence.resources];
    console.log(await format(text.join("\n\n"), { parser: "markdown" }));
    if (faults.length > 0) process.exitCode = 1;
  } catch (error) {
    const path = join(checkout, "out/soak", `${desktop}.md`);
    await mkdir(join(path, ".."), { recursive: true });
    await writeFile(path, await evidence.report(error));
    await lab
      .look()
      .then((picture) => writeFile(path.replace(/md$/, "png"), picture))
      .catch((cause: unknown) => console.log(`There is no picture: ${messageOf(cause)}`));
    console.log(`The soak on ${desktop} has failed: ${messageOf(error)}\n${path} has what led to it.`);
    process.exitCode = 1;
  } finally {
    await lab.stop();
  }
}
