import { messageOf } from "../../src/contract/errors.js";
import { table } from "../../test/docs/markdown.js";
import { type Resources, resourcesOf } from "../benchmark/service.js";
import type { App, Lab } from "../lab/index.js";
import { tail } from "../lab/wait.js";

const keptSteps = 600;

interface Step {
  readonly at: number;
  readonly what: string;
  endedAt?: number;
}

export interface Watched {
  readonly name: string;
  readonly pid: number;
  /** Null for one that the lab itself runs. */
  readonly app: App | null;
}

const clock = (at: number): string => new Date(at).toISOString().slice(11, 23);
const quoted = (text: string): string => text.replace(/^/gm, "    ");

/** What it takes to tell whether the service made a process crash: who ended how, and what was asked of it just before. */
export class Evidence {
  readonly watched = new Set<Watched>();
  readonly #steps: Step[] = [];
  readonly #samples: { done: number; of: Map<string, Resources> }[] = [];

  constructor(private readonly lab: Lab) {}

  async during<T>(what: string, work: () => Promise<T>): Promise<T> {
    const step: Step = { at: Date.now(), what };
    if (this.#steps.push(step) > keptSteps) this.#steps.shift();
    return work().finally(() => (step.endedAt = Date.now()));
  }

  watch(watched: Watched): void {
    const { name, app } = watched;
    this.watched.add(watched);
    void app?.waitForExit(Infinity).then((status) => {
      if (this.watched.has(watched))
        void this.during(`${name.toUpperCase()} ENDED with status ${status}`, async () => {});
    });
  }

  /** A leak that the service causes in another process shows here long before that crashes. */
  async sample(done: number): Promise<Map<string, Resources>> {
    const of = new Map<string, Resources>();
    for (const { name, pid } of this.watched) of.set(name, await resourcesOf(this.lab, pid));
    this.#samples.push({ done, of });
    return of;
  }

  get resources(): string {
    const names = [...(this.#samples[0]?.of.keys() ?? [])];
    const cell = (each?: Resources): string => (each ? `${each.megabytes} MB, ${each.descriptors}` : "");
    const lines = this.#samples.map(({ done, of }) => [`${done}`, ...names.map((name) => cell(of.get(name)))]);
    return table(["Memory and descriptors after", ...names], lines);
  }

  async report(failure: unknown): Promise<string> {
    const { lab } = this;
    const shell = (script: string): Promise<string> =>
      lab.run("sh", ["-c", script]).then(({ stdout, stderr }) => stdout + stderr, messageOf);
    const ended: string[] = [];
    for (const { name, pid, app } of this.watched) {
      if (app ? app.exitCode === undefined : (await shell(`cat /proc/${pid}/comm 2> /dev/null`)) !== "") continue;
      // The lab tells how its compositor ended, and the end of its log, when it is next asked to arrange a window.
      const log = app
        ? `Status ${app.exitCode}.\n${tail(app.stderr, 80)}`
        : await lab.arrange("", "tiled").then(() => "", messageOf);
      ended.push(`## ${name} has ended`, quoted(log));
    }
    const steps = this.#steps.map(
      ({ at, endedAt, what }) => `${clock(at)} to ${endedAt ? clock(endedAt) : "(under way) "} ${what}`,
    );
    return [
      ...["## The failure", quoted(failure instanceof Error ? (failure.stack ?? "") : String(failure))],
      "A status above 128 is 128 and a signal: 133, 134 and 139 are crashes, and 137 is a kill, as for want of memory.",
      ...ended,
      ...["## The last steps", quoted(steps.join("\n"))],
      ...["## The service's log", quoted(await shell('tail -n 60 "$XDG_RUNTIME_DIR"/truepoint/*.log'))],
      ...["## The journal", quoted(await shell("truepoint log --last 100"))],
      ...["## Resources", this.resources],
    ].join("\n\n");
  }
}
