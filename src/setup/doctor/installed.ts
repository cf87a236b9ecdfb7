import { attempt, type Check, ok, runSetup, warn } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";
import { Journal } from "../journal.js";
import { inspect } from "../plan.js";
import { unitStep } from "../steps/launcher.js";
import { skillStep } from "../steps/skill.js";

/** Whether what setup has installed is still there, and is this release's. Before any setup there is nothing to compare. */
export async function checkInstalled(host: Host, skill: string): Promise<Check[]> {
  const checks = [
    [unitStep(host), "The service starts with the session.", "The service's unit is missing or out of date"],
    [skillStep(host, skill), "The agents' skill is this release's.", "The agents' skill is missing or out of date"],
  ] as const;
  const wanted = checks.filter(([{ changes }]) => changes.length > 0 && Journal.exists(host));
  return Promise.all(wanted.map(([step, good, bad]) => attempt(step.id, () => checkStep(host, step, good, bad), warn)));
}

async function checkStep(host: Host, step: Step, good: string, bad: string): Promise<Check> {
  return (await findingOf(host, step, bad)) ?? ok(step.id, good);
}

/** A warning that begins with `message`, if the step has something to do or leaves something to the person. */
export async function findingOf(host: Host, step: Step, message: string): Promise<Check | null> {
  const { due, left } = await inspect(step, new Journal(host).record);
  if (due.length > 0) return warn(step.id, `${message}; setup has to ${due.join(", ")}.`, runSetup);
  return left.length > 0 ? warn(step.id, `${message}.`, left.join(" ")) : null;
}
