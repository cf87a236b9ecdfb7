import { execa } from "execa";
import { cached } from "../host/cached.js";
import { digest } from "../host/paths.js";
import { asRoot } from "../host/privileges.js";
import { say } from "../host/progress.js";
import { ensureTools } from "../host/tools.js";
import { tail } from "../wait.js";
import { packageSets, suites, type PackageSet, type Suite } from "./packages.js";
import { recipe } from "./recipe.js";

function chosenBy<T extends string>(variable: string, choices: readonly T[]): T {
  const name = process.env[variable] || choices[0];
  const choice = choices.find((known) => known === name);
  if (!choice) throw new Error(`${variable} must be ${choices.join(" or ")}, but is "${name}".`);
  return choice;
}

export const defaultSuite = (): Suite => chosenBy("TRUEPOINT_LAB_SUITE", suites);
export const defaultPackages = (): PackageSet => chosenBy("TRUEPOINT_LAB_PACKAGES", packageSets);

export function rootName(set: PackageSet, suite: Suite): string {
  return `${suite}-${set}-${digest(recipe(set, suite).join("\n"))}`;
}

function reportProgress(line: string, counts: Map<string, number>): void {
  if (/^I: (downloading|extracting|installing|cleaning)/.test(line)) say(`  ${line.slice(3)}`);
  const step = /^(Get|Unpacking|Setting up)\b/.exec(line)?.[1];
  if (!step) return;
  const count = (counts.get(step) ?? 0) + 1;
  counts.set(step, count);
  if (count % 200 === 0) say(`  ${step === "Get" ? "Fetching" : step} package ${count}`);
}

/** mmdebstrap reads none of the host's apt settings, and a host whose mirror is a dated snapshot needs this one. */
async function hostAptOptions(): Promise<string[]> {
  const { stdout } = await execa("apt-config", ["dump", "Acquire::Check-Valid-Until"], { lines: true });
  return stdout.map((setting) => `--aptopt=${setting}`);
}

export function ensureRoot(set: PackageSet, suite: Suite): Promise<string> {
  return cached(rootName(set, suite), async (path, signal) => {
    await ensureTools(["mmdebstrap", "debian-archive-keyring"], "to build the lab's root file system");
    say(`building the ${set} root file system from Debian ${suite}; this takes some minutes, once`);
    const [file, ...args] = await asRoot("to install Debian's packages into a folder of the cache", [
      "mmdebstrap",
      "--verbose",
      ...(await hostAptOptions()),
      ...recipe(set, suite),
      suite,
      path,
    ]);
    // Killed outright, mmdebstrap would leave its mounts behind.
    const build = execa(file, args, { all: true, reject: false, cancelSignal: signal, forceKillAfterDelay: false });
    const counts = new Map<string, number>();
    for await (const line of build.iterable({ from: "all" })) reportProgress(line, counts);
    const result = await build;
    if (result.failed) throw new Error(`mmdebstrap could not build the root file system:\n${tail(result.all ?? "")}`);
  });
}
