import { afterSending } from "../../contract/errors.js";
import { operations, type Request, type StepName } from "../../contract/operations.js";
import { everyStep, type Step } from "../../contract/plan.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { RunResult } from "../../contract/results/plans.js";
import { type PlanHost, runPlan } from "./run.js";

type Then = Pick<Request<"run">, "then" | "thenPath">;

const isAct = (step: Step): boolean => step.action !== "each" && operations[step.action].acts;

/**
 * Runs a plan, and adds what `then` asks for. A last step that acts is asked for it, since an act knows when the screen
 * has settled. `look` is the host's `call`, but keeps a picture without a file in its result.
 */
export async function runPlanThen(
  steps: readonly Step[],
  { then, thenPath }: Then,
  host: PlanHost & { look: PlanHost["call"] },
): Promise<RunResult> {
  if (!then) return runPlan(steps, host);
  const last = steps.at(-1);
  const asksLast = last && last.action !== "each" && isAct(last) && !last.arguments.then ? last.arguments : null;
  let seen: ActResult["then"];

  async function call(name: StepName, given: Record<string, unknown>): Promise<unknown> {
    if (then === "diff") return host.call(name, operations[name].acts ? { ...given, then: given.then ?? then } : given);
    if (given !== asksLast) return host.call(name, given);
    const { then: answer, ...result } = (await host.look(name, { ...given, then, thenPath })) as ActResult;
    seen = answer;
    return result;
  }

  const result = await runPlan(steps, { ...host, call });
  if (then === "diff") return result;
  if (asksLast) return { ...result, then: seen };
  try {
    const given = then === "screenshot" ? { path: thenPath ?? ".png" } : {};
    return { ...result, then: (await host.look(then, given)) as ActResult["then"] };
  } catch (error) {
    throw afterSending(error, everyStep(steps).some(isAct) ? "yes" : "no");
  }
}
