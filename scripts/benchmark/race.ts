import { setTimeout as sleep } from "node:timers/promises";
import type { Name } from "./contenders.js";
import type { Timing, Timings } from "./figures.js";
import type { Ledger } from "./ledger.js";
import type { Job, Trial } from "./protocol.js";
import type { Stage } from "./stage.js";

export interface Call extends Job {
  /** What the answer must have. It is worked out once the app's log is in. */
  says?: RegExp | (() => RegExp);
  /** Gives what else is wrong with the answer. */
  check?(said: string): string | undefined | Promise<string | undefined>;
  /** The call is meant to be refused. */
  fails?: boolean;
  /** On GNOME it would wait for a person to consent in a portal's dialog. */
  asksConsent?: boolean;
}

/** One piece of work, as each contender does it. `truepoint` stands for all its front ends. */
export type Calls = Partial<Record<"truepoint" | "cua-driver" | "xa11y" | "libatspi", Call>> & {
  /** What the app's log must gain: exactly once, unless that is a move or a scroll. */
  logs?: string;
  /** Time the call until the app logs that, and not until it returns. */
  untilLogged?: boolean;
};

export interface Work {
  readonly label: string;
  /** `turn` counts the turns of all contenders. */
  calls(turn: number): Calls;
  /** What must come first, and is not timed. */
  before?(turn: number): Promise<unknown>;
}

export interface RaceOptions {
  readonly ledger?: Ledger;
  /** How many follow the first, which only warms up. */
  readonly rounds?: number;
  /** A contender starts no further round once it has spent this on each piece of work, on average. */
  readonly budgetMs?: number;
}

type Lap = Omit<Timing, "firstMs">;

/** So that what one call left for the app to do is not the next one's cost. */
const restMs = 20;

export function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

const isPeer = (name: Name): name is "cua-driver" | "xa11y" | "libatspi" =>
  ["cua-driver", "xa11y", "libatspi"].includes(name);

/**
 * In its turn, a contender does all the works in order. truepoint's front ends take turns, and then the peers do: what a
 * peer keeps changing in between, truepoint would take for a clock, and leave out of its answers.
 */
export async function race(
  stage: Stage,
  names: readonly Name[],
  works: readonly Work[],
  { ledger, rounds = 5, budgetMs = 1200 }: RaceOptions = {},
): Promise<Map<string, Timings>> {
  const runners = names.map((name) => ({ name, spentMs: 0, laps: new Map(works.map((work) => [work, [] as Lap[]])) }));
  const turns = [false, true].flatMap((peers) =>
    Array.from({ length: rounds + 1 }, (_, round) =>
      runners.flatMap((runner) => (isPeer(runner.name) === peers ? { runner, round } : [])),
    ).flat(),
  );
  for (const { runner, round } of turns) {
    const { name } = runner;
    // A peer's call that takes seconds gains nothing from a second try.
    if (runner.spentMs > budgetMs * works.length && round > (isPeer(name) ? 0 : 1)) continue;
    const turn = ++stage.turns;
    for (const [work, laps] of runner.laps) {
      const calls = work.calls(turn);
      const call = calls[isPeer(name) ? name : "truepoint"];
      if (!call || (isPeer(name) && laps.some(({ fault }) => fault))) continue;
      if (call.asksConsent && stage.lab.name === "gnome") continue;
      await work.before?.(turn);
      const lap = await lapOf(stage, name, call, calls, ledger);
      runner.spentMs += lap.ms || 0;
      laps.push(lap);
    }
  }
  const timingsOf = (work: Work): Timings =>
    Object.fromEntries(runners.map(({ name, laps }) => [name, timingOf(laps.get(work) ?? [])]));
  return new Map(works.map((work) => [work.label, timingsOf(work)]));
}

function timingOf(laps: Lap[]): Timing | undefined {
  const warm = laps.length > 1 ? laps.slice(1) : laps;
  return (
    laps[0] && {
      firstMs: laps[0].ms,
      firstAppMs: laps[0].appMs,
      ms: median(warm.map(({ ms }) => ms)),
      appMs: median(warm.map(({ appMs = 0 }) => appMs)),
      fault: laps.find(({ fault }) => fault)?.fault,
    }
  );
}

async function lapOf(stage: Stage, name: Name, call: Call, calls: Calls, ledger?: Ledger): Promise<Lap> {
  const { logs, untilLogged } = calls;
  const contender = await stage.contender(name);
  await sleep(restMs);
  const from = ledger?.log.length ?? 0;
  const trial = await contender.run({ pid: ledger?.pid, ...call });
  // Once wtype's keyboard has gone, sway has no keymap to give a new window, and Chromium then crashes as it starts.
  if (name === "cua-driver" && call.name === "press_key") await stage.call("key", { chord: "Shift_L" });
  const heard = logs && ledger && !trial.failed ? await ledger.heard(logs, from) : null;
  const isMiscounted = heard && (logs === "move" || logs === "scroll" ? heard.length === 0 : heard.length !== 1);
  const fault = isMiscounted ? `the app logged it ${heard.length} times` : await faultOf(call, trial);
  if (fault) console.error(`${name} ${call.name} ${JSON.stringify(call.args)}: ${fault}\n${trial.said.slice(0, 400)}`);
  return { ms: untilLogged ? (heard?.[0]?.at ?? NaN) - trial.startedAt : trial.ms, appMs: trial.appMs, fault };
}

async function faultOf({ says, check, fails = false }: Call, { said, failed }: Trial): Promise<string | undefined> {
  if (failed !== fails) return failed ? "fails" : "is not refused";
  if (says && !(typeof says === "function" ? says() : says).test(said)) return "a wrong answer";
  return check?.(said);
}
