import { ownDesktopPrograms } from "../../desktops/own/programs.js";
import { backendOf } from "../../desktops/registry.js";
import { type Check, fail, ok, warn } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import { howToInstall, missingPrograms, withPurposes } from "../programs.js";

export function checkPrograms(host: Host, kind: string): Check {
  const needed = backendOf(kind).programs;
  const missing = missingPrograms(host, needed);
  if (missing.length === 0) return ok("programs", `Found ${needed.map(({ name }) => name).join(", ")}.`);
  const finding = missing.some(({ essential }) => essential) ? fail : warn;
  return finding("programs", `Missing: ${withPurposes(missing)}.`, howToInstall(host, missing));
}

export function checkOwnDesktop(host: Host): Check {
  const missing = missingPrograms(host, ownDesktopPrograms);
  if (missing.length === 0) return ok("own", "An agent can have a desktop of its own.");
  return warn("own", `A desktop of the agent's own lacks ${withPurposes(missing)}.`, howToInstall(host, missing));
}
