import type { OperationName } from "../../src/contract/operations.js";
import type { ImagePoint } from "../../src/contract/results/common.js";
import type { Results } from "../../src/contract/results/index.js";
import { say } from "../lab/host/progress.js";
import type { DesktopName, Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import { Contender, type Name } from "./contenders.js";
import type { Figures, Outcome, RowName, Timings } from "./figures.js";
import { Ledger, type LedgerOptions, type ToolkitName } from "./ledger.js";

export interface Choice {
  readonly row: readonly RowName[];
  readonly toolkit: readonly ToolkitName[];
  readonly app: readonly string[];
  readonly desktop: readonly DesktopName[];
}

/** Where the controls of a ledger are. The app's log judges that, with each click. */
export type Points = Record<"Book" | "Undo" | "Note", ImagePoint>;

/** One desktop with its contenders, and the figures that are taken on it. */
export class Stage {
  /** How many turns the contenders have had. */
  turns = 0;
  readonly #contenders = new Map<Name, Promise<Contender>>();

  /** `own` is the contender through which the stage itself looks at the desktop. */
  constructor(
    readonly lab: Lab,
    readonly chosen: Choice,
    private readonly figures: Figures,
    readonly own: "library" | "released" = "library",
  ) {}

  wants(...rows: RowName[]): boolean {
    return rows.some((row) => this.chosen.row.includes(row));
  }

  contender(name: Name): Promise<Contender> {
    const started = this.#contenders.get(name) ?? Contender.start(this.lab, name);
    this.#contenders.set(name, started);
    return started;
  }

  async dismiss(name: Name): Promise<void> {
    await (await this.#contenders.get(name))?.stop();
    this.#contenders.delete(name);
  }

  /** A call that is not timed. */
  async call<Operation extends OperationName>(name: Operation, args = {}): Promise<Results[Operation]> {
    const { said, failed } = await (await this.contender(this.own)).run({ name, args });
    if (failed) throw new Error(`${name} failed: ${said}`);
    return JSON.parse(said) as Results[Operation];
  }

  /** Waits until the app has the control. */
  async pointOf(target: string, pid: number): Promise<ImagePoint> {
    const look = async (): Promise<ImagePoint | null | undefined> =>
      (await this.call("at", { target, pid })).element?.point;
    return waitFor(target, look, { timeoutMs: 180_000, intervalMs: 250 });
  }

  async withLedger<T>(
    toolkit: ToolkitName,
    options: LedgerOptions,
    work: (ledger: Ledger, points: Points) => Promise<T>,
  ): Promise<T> {
    say(`${this.lab.name}: ${toolkit}, ${options.shape ?? "table"} of ${options.nodes} nodes`);
    // The service listens before the app starts, as it does on a desktop that is in use.
    await this.call("status");
    const started = performance.now();
    const ledger = await Ledger.open(this.lab, toolkit, options);
    try {
      // A browser draws a long page well before it has the page's tree.
      if (toolkit === "chromium") await this.pointOf('button "Help"', ledger.pid);
      const points = {
        Book: await this.pointOf('button "Book"', ledger.pid),
        Undo: await this.pointOf('button "Undo"', ledger.pid),
        Note: await this.pointOf('textbox "Note"', ledger.pid),
      };
      say(`it was ready after ${Math.round((performance.now() - started) / 1000)} s`);
      return await work(ledger, points);
    } finally {
      await ledger.stop();
    }
  }

  judge(outcome: Omit<Outcome, "desktop">): void {
    if (this.wants(outcome.row)) this.figures.outcomes.push({ ...outcome, desktop: this.lab.name });
  }

  /** Keeps times that have no target. */
  record(subject: string, timings: Map<string, Timings>): void {
    for (const [work, each] of timings)
      this.figures.times.push({ desktop: this.lab.name, subject, work, timings: each });
  }
}
