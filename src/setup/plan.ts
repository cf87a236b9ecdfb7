import { discoverDesktop } from "../desktops/discovery/discover.js";
import { withAppVariables } from "../desktops/discovery/environment.js";
import { backends, setupOf } from "../desktops/registry.js";
import type { Host } from "../installer/host.js";
import type { UndoRecord } from "../installer/record.js";
import type { Step } from "../installer/step.js";
import { chromiumStep } from "./steps/chromium.js";
import { launcherStep, unitStep } from "./steps/launcher.js";
import { omarchyStep } from "./steps/omarchy.js";
import { skillStep } from "./steps/skill.js";
import { toolkitsStep } from "./steps/toolkits.js";
import { uinputStep } from "./steps/uinput.js";

export interface PlannedStep {
  readonly summary: string;
  /** Why it needs root; null if it does not. */
  readonly root: string | null;
  readonly changes: string[];
}

export interface Plan {
  /** Only those with something to do. */
  readonly steps: PlannedStep[];
  /** What is left to the person, and why. */
  readonly left: string[];
  carryOut(): Promise<Outcome>;
}

export interface Outcome {
  readonly left: string[];
  /** What needs a restart or a new login, and what works until then. */
  readonly afterwards: string[];
}

/** `skill` is the text of SKILL.md. Root comes last. */
export async function stepsFor(host: Host, skill: string): Promise<Step[]> {
  return [
    launcherStep(host),
    unitStep(host),
    toolkitsStep(host),
    chromiumStep(host),
    ...(await desktopSteps(host)),
    skillStep(host, skill),
    omarchyStep(host),
    uinputStep(host),
  ].filter((step) => step !== null);
}

/** Outside a session, as over ssh before the first login, it goes by what is installed. */
async function desktopSteps(host: Host): Promise<Step[]> {
  const running = await discoverDesktop(host.env).catch(() => null);
  const steps: Step[] = [];
  for (const { kind } of running ? [running] : backends) {
    const setup = await setupOf(kind);
    if (running || setup.isInstalled?.(host))
      steps.push(...((await setup.steps?.(host, running && withAppVariables(running))) ?? []));
  }
  return steps;
}

/** What a step has to do, and what it leaves to the person. */
export async function inspect(step: Step, record: UndoRecord): Promise<{ due: string[]; left: string[] }> {
  const statuses = await Promise.all(step.changes.map(async (change) => change(record)));
  return {
    due: statuses.flatMap((status) => (status.state === "due" ? status.what : [])),
    left: statuses.flatMap((status) => (status.state === "left" ? status.why : [])),
  };
}
