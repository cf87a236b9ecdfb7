import type { Host } from "../installer/host.js";
import { Journal } from "./journal.js";
import { inspect, type Outcome, type Plan, stepsFor } from "./plan.js";
import type { Step } from "../installer/step.js";

export async function planInstall(host: Host, userOnly: boolean, skill: string): Promise<Plan> {
  const { record } = new Journal(host);
  const steps = (await stepsFor(host, skill)).filter((step) => !(userOnly && step.root));
  const inspected = await Promise.all(steps.map(async (step) => ({ step, ...(await inspect(step, record)) })));
  const open = inspected.filter(({ step, due }) => due.length > 0 || record.unfinished.includes(step.id));
  const left = inspected.flatMap((each) => each.left);
  return {
    steps: open.map(({ step, due }) => ({
      summary: step.summary,
      root: step.root ?? null,
      changes: [...due, ...(step.commands ?? []).map((command) => `run ${command}`)],
    })),
    left,
    carryOut: () =>
      take(
        host,
        open.map(({ step }) => step),
        left,
      ),
  };
}

async function take(host: Host, steps: Step[], known: string[]): Promise<Outcome> {
  if (steps.length === 0) return { left: known, afterwards: [] };
  const journal = new Journal(host);
  const ids = steps.map(({ id }) => id);
  const left = new Set(known);
  journal.setUnfinished([...journal.record.unfinished, ...ids]);
  for (const step of steps) {
    for (const change of step.changes) {
      // It looks again, because a file may have been edited while the plan was on the screen.
      const status = await change(journal.record);
      if (status.state === "left") left.add(status.why);
      if (status.state !== "due") continue;
      journal.note(status.undo);
      if (status.folder) journal.makeFolder(status.folder);
      await status.make();
    }
    await step.activate?.();
  }
  journal.setUnfinished(journal.record.unfinished.filter((id) => !ids.includes(id)));
  return { left: [...left], afterwards: steps.flatMap((step) => step.afterwards ?? []) };
}
