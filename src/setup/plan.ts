import { existsSync } from "node:fs";
import { join } from "node:path";
import { type DesktopAddress, discoverDesktop } from "../desktops/discover.js";
import type { Host } from "./host.js";
import type { UndoRecord } from "./record.js";
import { chromiumStep } from "./steps/chromium.js";
import { gnomeStep } from "./steps/gnome.js";
import { hyprlandStep, omarchyStep } from "./steps/hyprland.js";
import { launcherStep, unitStep } from "./steps/launcher.js";
import type { Step } from "./steps/step.js";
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

/** Outside a session, as over ssh before the first login, it goes by what is installed. Root comes last. */
export async function stepsFor(host: Host): Promise<Step[]> {
  const running: DesktopAddress | null = await discoverDesktop(host.env).catch(() => null);
  const gnome = running ? running.kind === "gnome" : host.which("gnome-shell") !== null;
  const hyprland = running ? running.kind === "hyprland" : existsSync(join(host.config, "hypr"));
  return [
    launcherStep(host),
    unitStep(host),
    toolkitsStep(host),
    chromiumStep(host),
    gnome ? gnomeStep(host) : null,
    hyprland ? await hyprlandStep(host, running) : null,
    omarchyStep(host),
    uinputStep(host),
  ].filter((step) => step !== null);
}

/** What a step has to do, and what it leaves to the person. */
export async function inspect(step: Step, record: UndoRecord): Promise<{ due: string[]; left: string[] }> {
  const verdicts = await Promise.all(step.changes.map(async (change) => change(record)));
  return {
    due: verdicts.flatMap((verdict) => (verdict.state === "due" ? verdict.what : [])),
    left: verdicts.flatMap((verdict) => (verdict.state === "left" ? verdict.why : [])),
  };
}
