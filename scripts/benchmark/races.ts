import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { Picture } from "../../test/desktop/harness/picture.js";
import type { Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import type { Contender, Name } from "./contenders.js";
import { type Buttons, type Job, now, type Trial } from "./protocol.js";
import { aimed, type Subject } from "./subject.js";

export type Field = Record<Name, Contender>;

export interface Timing {
  readonly firstMs: number;
  /** The median of the later trials. */
  readonly ms: number;
  /** What was wrong with an answer. */
  readonly fault: string | null;
}

export type Timings = Partial<Record<Name, Timing>>;
type Lap = { ms: number; fault: string | null };

/** Longer than a double click, which truepoint waits out. */
const betweenClicksMs = 600;
/** So that what one contender left for the app to do is not the next one's cost. */
const restMs = 50;

const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? NaN;

/** Runs the contenders in turn, round after round. */
async function race(names: Name[], rounds: number, lap: (name: Name) => Promise<Lap>): Promise<Timings> {
  const laps = names.map((): Lap[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, name] of names.entries()) laps[index]?.push(await sleep(restMs).then(() => lap(name)));
  }
  const timing = (all: Lap[] = []): Timing => ({
    firstMs: all[0]?.ms ?? NaN,
    ms: median(all.slice(1).map(({ ms }) => ms)),
    fault: all.find(({ fault }) => fault)?.fault ?? null,
  });
  return Object.fromEntries(names.map((name, index) => [name, timing(laps[index])]));
}

export class Races {
  /** How many nodes libatspi met last. */
  nodes = 0;

  constructor(
    private readonly lab: Lab,
    private readonly field: Field,
    private readonly rounds: number,
  ) {}

  buttons(subject: Subject, names: Name[]): Promise<Timings> {
    return this.#race(names, this.rounds, { work: "buttons", pid: subject.witness.pid }, (answer) => {
      this.nodes = (answer as Buttons).nodes ?? this.nodes;
      return subject.faultOf(answer as Buttons);
    });
  }

  /** A browser draws a long page well before it has the page's tree. */
  async untilReadable(subject: Subject): Promise<void> {
    const read = async (): Promise<boolean> => {
      const { answer } = await this.field.truepoint.run({ work: "buttons", pid: subject.witness.pid });
      return subject.faultOf(answer as Buttons) === null;
    };
    await waitFor("the whole tree", read, { timeoutMs: 120_000 });
  }

  at({ point }: Subject): Promise<Timings> {
    return this.#race(["truepoint"], 4 * this.rounds, { work: "at", ...point }, (name) =>
      name === aimed ? null : `named ${name}`,
    );
  }

  /** From the request until the call returns, or until the line is in the app's log. */
  click({ witness, point }: Subject, until: "returned" | "heard"): Promise<Timings> {
    return race(["truepoint", "cua-driver"], this.rounds, async (name) => {
      const before = witness.events.length;
      const logged = witness.waitFor(() => witness.events.length > before, 5000).then(now, () => NaN);
      const trial: Trial = await this.field[name].run({ work: "click", ...point });
      const heardMs = (await logged) - trial.startedMs;
      const ms = until === "heard" ? heardMs : trial.ms;
      await sleep(betweenClicksMs);
      const events = witness.events.slice(before);
      return { ms, fault: events.length === 1 && events[0]?.id === aimed ? null : `${events.length} events` };
    });
  }

  screenshot(): Promise<Timings> {
    return this.#race(["truepoint", "floor"], 4 * this.rounds, { work: "screenshot" }, async (path) => {
      const picture = await Picture.of(
        await sharp(await this.lab.readFile(String(path)))
          .png()
          .toBuffer(),
      );
      return picture.width === 1280 && picture.boxOf("#ff0000") ? null : "a wrong picture";
    });
  }

  command(): Promise<Timings> {
    return this.#race(["truepoint", "floor"], 4 * this.rounds, { work: "command" }, (status) =>
      status === 0 ? null : `status ${status}`,
    );
  }

  #race(
    names: Name[],
    rounds: number,
    job: Job,
    faultOf: (answer: unknown) => string | null | Promise<string | null>,
  ): Promise<Timings> {
    return race(names, rounds, async (name) => {
      const { ms, answer } = await this.field[name].run(job);
      return { ms, fault: await faultOf(answer) };
    });
  }
}
