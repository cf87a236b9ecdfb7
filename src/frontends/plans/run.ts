import { setTimeout as sleep } from "node:timers/promises";
import { pollUntil } from "../../base/time.js";
import type { ExtractResult, FindResult } from "../../contract/results/elements.js";
import { asTruepointError, TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import { givesPicture, operations, type StepName } from "../../contract/operations.js";
import { defaultTimeoutMs } from "../../contract/options.js";
import type { EachResult, RunResult } from "../../contract/results/plans.js";
import { everyStep, type Step, usesItem, withItem } from "../../contract/plan.js";
import { followItem, type Item } from "./items.js";

type Each = Extract<Step, { action: "each" }>;
type Given = Record<string, unknown>;
/** Calls `use` with the item's ref as it is now. */
type WithRef = <T>(use: (ref: string) => Promise<T>) => Promise<T>;

export interface PlanHost {
  call(name: StepName, given: Given): Promise<unknown>;
  /** Told before each step. */
  progress?(step: string, action: string): void;
  readonly signal?: AbortSignal;
}

/** The matches of an `each` at one moment, with what the search left out. */
interface Listing extends Omit<FindResult, "elements"> {
  readonly items: Item[];
}

const pollMs = 100;
const tooltipLingersMs = 2000;
const blocked = ({ warnings }: Listing): string[] =>
  warnings.flatMap(({ kind, message }) => (kind === "modal_dialog" ? message : []));
const emptyResult = (): RunResult => ({ actions: [], steps: [], results: {} });

/** Runs checked steps. A failure says which step it was, and carries the results so far. */
export async function runPlan(steps: readonly Step[], host: PlanHost): Promise<RunResult> {
  const runner = new Runner(host);
  const result = emptyResult();
  try {
    await runner.steps(steps, "", result, null);
    return result;
  } catch (error) {
    const { kind, message, ...details } = (
      host.signal?.aborted && !(error instanceof TruepointError) ? cancelled() : asTruepointError(error)
    ).toJSON();
    throw new TruepointError(kind, `Step ${runner.place}: ${message}`, {
      ...details,
      // Running the plan again would repeat its earlier acts.
      sent: details.sent === "no" && runner.acted ? "yes" : details.sent,
      plan: { step: runner.place, ...result },
    });
  }
}

/** A tool's result has no room for a picture inside a plan's, and a tool writes no file. */
export function requireNoPictures(steps: readonly Step[]): void {
  const pictures = (step: Step): boolean =>
    step.action !== "each" && (givesPicture(step.action) || step.arguments.then === "screenshot");
  if (!everyStep(steps).some(pictures)) return;
  throw new TruepointError("invalid_arguments", "A plan that is given to a tool takes no pictures.", {
    fix: 'Give then: "screenshot" beside the steps, or use snapshot or read as a step.',
  });
}

class Runner {
  place = "";
  acted = false;

  constructor(private readonly host: PlanHost) {}

  async steps(steps: readonly Step[], prefix: string, into: RunResult, item: WithRef | null): Promise<void> {
    for (const [index, step] of steps.entries()) {
      this.#begin(`${prefix}${index + 1}`, step.action);
      const keep = <T>(result: T): T => {
        into.actions.push(step.action);
        into.steps.push(result);
        if (step.name !== undefined) into.results = { ...into.results, [step.name]: result };
        return result;
      };
      if (step.action === "each") await this.#each(step, keep);
      else if (item && usesItem(step.arguments))
        keep(await item((ref) => this.#call(step.action, withItem(step.arguments, ref))));
      else keep(await this.#call(step.action, step.arguments));
    }
  }

  #begin(place: string, action: string): void {
    this.place = place;
    this.host.signal?.throwIfAborted();
    this.host.progress?.(place, action);
  }

  async #call(name: StepName, given: Given): Promise<unknown> {
    const result = await this.host.call(name, given);
    this.acted ||= operations[name].acts;
    return result;
  }

  async #each(step: Each, keep: (result: EachResult) => EachResult): Promise<void> {
    const { place } = this;
    const first = await this.#until(step, () => this.#list(step), "the list to stand still");
    const { total, unresponsive, warnings } = first;
    const items = first.items.slice(0, step.limit);
    const result = keep({
      items: [],
      total,
      truncated: first.truncated || items.length < total,
      unresponsive,
      warnings,
    });
    for (const [index, { element }] of items.entries()) {
      let current = false;
      const withRef: WithRef = (use) =>
        this.#until(
          step,
          async () => {
            const found = await this.#follow(step, first, index, current);
            if (!found) return null;
            // The list may be redrawn even between finding the item and using it.
            const used = await use(found.element.ref).then((value) => ({ value }), unlessStale);
            current ||= used !== null;
            return used;
          },
          `item ${index + 1} to be found again`,
        ).then(({ value }) => value);

      const own = { element, ...emptyResult() };
      result.items.push(own);
      this.#begin(`${place}[${index + 1}]`, step.open ?? "each");
      if (step.open) await withRef((ref) => this.#open(step, ref));
      await this.steps(step.steps, `${place}[${index + 1}].`, own, withRef);
    }
  }

  async #follow(step: Each, first: Listing, index: number, current: boolean): Promise<Item | null> {
    // The service moves a ref to the control that has replaced it when the ref is used, and the list then shows it.
    await this.#call("find", { target: first.items[index]?.element.ref }).catch(unlessStale);
    const now = await this.#list(step);
    // A dialog that has opened hides the list, and may have a control that looks like the item.
    if (!now || blocked(now).some((window) => !blocked(first).includes(window))) return null;
    return followItem(first.items, index, now.items, current);
  }

  async #open(step: Each, target: string): Promise<unknown> {
    const { open, timeoutMs } = step;
    const { elements } = (await this.#call("find", { target })) as FindResult;
    if (elements[0]?.visibility === "offscreen") await this.#call("act", { verb: "scroll-into-view", target });
    if (open === "click") return this.#call("click", { target, timeoutMs });

    // The last item's tooltip outlasts the move, and would be read as this one's.
    const earlier = await this.#tooltips(step);
    await this.#call("move", { target, timeoutMs });
    const gone = async (): Promise<boolean> => !(await this.#tooltips(step)).some((tip) => earlier.includes(tip));
    return earlier.length === 0 || pollUntil(gone, tooltipLingersMs);
  }

  async #tooltips({ app, pid, window, shell }: Each): Promise<string[]> {
    const { texts } = (await this.#call("extract", { target: "tooltip", app, pid, window, shell })) as ExtractResult;
    return texts;
  }

  /** Null when it changed while it was read. */
  async #list({ target, app, pid, window, shell }: Each): Promise<Listing | null> {
    const request = { target, app, pid, window, shell, limit: limits.listItems };
    const [{ elements, ...searched }, { texts, total }] = await Promise.all([
      this.#call("find", request) as Promise<FindResult>,
      this.#call("extract", request) as Promise<ExtractResult>,
    ]);
    if (elements.some(({ source }) => source === "pixels")) {
      throw new TruepointError(
        "unsupported",
        `${target} was read from pixels, which have no refs for \`each\` to follow.`,
        {
          fix: "`find` it, and give a step for each of its points.",
        },
      );
    }
    if (total !== searched.total) return null;
    const items = elements.map((element, index) => ({ element, key: JSON.stringify([element.name, texts[index]]) }));
    return { items, ...searched };
  }

  async #until<T>(
    { timeoutMs = defaultTimeoutMs, target }: Each,
    probe: () => Promise<T | null>,
    what: string,
  ): Promise<T> {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      const found = await probe();
      if (found !== null) return found;
      if (performance.now() >= deadline) {
        throw new TruepointError("stale_ref", `Waited ${timeoutMs} ms for ${what} among the matches of ${target}.`, {
          fix: "End each item's steps with whatever brings the list back, or allow a longer timeoutMs.",
        });
      }
      await sleep(pollMs, null, { signal: this.host.signal });
    }
  }
}

function unlessStale(error: unknown): null {
  if (error instanceof TruepointError && error.kind === "stale_ref" && error.sent === "no") return null;
  throw error;
}

function cancelled(): TruepointError {
  return new TruepointError("timeout", "The caller cancelled the plan.", {
    fix: "Take a screenshot to see how far it got.",
  });
}
