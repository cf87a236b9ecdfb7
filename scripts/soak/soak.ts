import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "../../src/index.js";
import { launchWitness } from "../../test/witness/launch.js";
import { Ledger, toolkits } from "../benchmark/ledger.js";
import { target } from "../benchmark/works.js";
import { say } from "../lab/host/progress.js";
import type { Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import { Random } from "../survey/random.js";
import { Account, searches, steps } from "./client.js";
import type { Evidence } from "./evidence.js";

export interface SoakOptions {
  readonly operations: number;
  /** In seconds. */
  readonly rest: number;
  /** The same windows come and go, and truepoint is never started. */
  readonly control: boolean;
}

const clients = 8;
/** A window comes and goes after so many operations, and so many of them are made meanwhile. */
const round = { operations: 500, whilePassing: 20 };
const samples = 5;
/** What the service may hold at the end beyond the first sample, by which it has loaded what it loads on demand. */
const maxGrowth = { megabytes: 10, descriptors: 2 };

const passers = [
  ...toolkits.map((toolkit) => ({ toolkit, xwayland: false })),
  { toolkit: "gtk3", xwayland: true } as const,
];

async function openLedgers(lab: Lab, evidence: Evidence): Promise<Ledger[]> {
  const ledgers: Ledger[] = [];
  for (const [index, toolkit] of toolkits.entries()) {
    const place = { x: 10 + 795 * (index % 2), y: 45 + 475 * (index >> 1), width: 780, height: 460 };
    const ledger = await Ledger.open(lab, toolkit, { nodes: 40, title: `Soak-${toolkit}`, place });
    evidence.watch({ name: toolkit, pid: ledger.pid, app: ledger.app });
    ledgers.push(ledger);
  }
  return ledgers;
}

/** Opens a window of another toolkit each time, and closes it again. */
async function passBy(lab: Lab, evidence: Evidence, turn: number): Promise<void> {
  const { toolkit, xwayland } = passers[turn % passers.length] as (typeof passers)[number];
  const name = `a passing ${toolkit} window${xwayland ? " on XWayland" : ""}`;
  const spec = {
    title: "Passing",
    width: 200,
    height: 100,
    root: { type: "label", id: "", label: "Passing" },
  } as const;
  const witness = await evidence.during(`${name} opens`, () => launchWitness(lab, toolkit, spec, { xwayland }));
  await witness.sync();
  await evidence.during(`${name} closes`, () => witness.stop());
}

/** Gives what went wrong, apart from a failed operation, a lost act or a crash, which it throws. */
export async function soak(
  lab: Lab,
  evidence: Evidence,
  options: SoakOptions,
): Promise<{ summary: string; faults: string[] }> {
  const compositor = await lab.run("pgrep", ["-x", lab.name === "gnome" ? "gnome-shell" : lab.name]);
  evidence.watch({ name: lab.name, pid: parseInt(compositor.stdout), app: null });
  const desktops = await Promise.all(Array.from({ length: options.control ? 0 : clients }, () => lab.connect()));
  const [first] = desktops;
  if (first) evidence.watch({ name: "service", pid: (await first.status()).pid, app: null });
  const ledgers = await openLedgers(lab, evidence);
  const accounts: Account[] = [];
  for (const ledger of first ? ledgers : []) {
    const found = await first?.wait('button "Book"', { pid: ledger.pid, timeoutMs: lab.patienceMs });
    accounts.push(new Account(ledger, target(found?.element?.point ?? { x: 0, y: 0 })));
  }

  const randoms = desktops.map((_, index) => new Random(`client ${index}`));
  async function work(count: number, mix: typeof steps): Promise<void> {
    const weights = Object.fromEntries(Object.entries(mix).map(([name, [weight]]) => [name, weight]));
    let left = count;
    const client = async (desktop: Connection, index: number): Promise<void> => {
      const random = randoms[index] as Random;
      while (left-- > 0) {
        const [name, account] = [random.weighted(weights), random.pick(accounts)];
        const what = `client ${index}: ${name} in ${account.ledger.toolkit}`;
        await evidence
          .during(what, async () => mix[name]?.[1](desktop, account, random))
          .catch((cause: unknown) => {
            left = 0;
            throw new Error(`${what} failed: ${JSON.stringify(cause)} ${String(cause)}`);
          });
      }
    };
    await Promise.all(desktops.map(client));
  }

  const rounds = Math.ceil(options.operations / round.operations);
  const held = [];
  let busyMs = 0;
  for (let turn = 1; turn <= rounds; turn++) {
    const started = performance.now();
    await work(round.operations - round.whilePassing, steps);
    await Promise.all([passBy(lab, evidence, turn), work(round.whilePassing, searches)]);
    const hasGone = async (): Promise<boolean> => !first || (await first.windows()).total === ledgers.length;
    await waitFor("the passing window to go", hasGone, { timeoutMs: lab.patienceMs });
    await Promise.all(ledgers.map((ledger) => ledger.tell("sync")));
    busyMs += performance.now() - started;
    const miscounts = (await Promise.all(accounts.map((account) => account.faults()))).flat();
    if (miscounts.length > 0) throw new Error(`After ${turn * round.operations} operations: ${miscounts.join(" ")}`);
    if (turn % Math.ceil(rounds / samples) !== 0 && turn < rounds) continue;
    // V8 shrinks an idle heap by itself, but may take up to two minutes to begin.
    if (first && (held.length === 0 || turn === rounds)) await sleep(options.rest * 1000);
    held.push((await evidence.sample(turn * round.operations)).get("service"));
    say(`${lab.name}: ${turn * round.operations} operations in ${Math.round(busyMs / 1000)} s`);
  }

  const [before, after] = [held[0], held.at(-1)];
  const grown = (["megabytes", "descriptors"] as const).filter(
    (what) => before && after && after[what] > before[what] + maxGrowth[what],
  );
  const [made, acts] = [first ? rounds * round.operations : 0, accounts.reduce((sum, each) => sum + each.acts, 0)];
  return {
    summary: `${made} operations in ${Math.round(busyMs / 1000)} s, with ${acts} events to count in the apps' logs. ${rounds} windows came and went.`,
    faults: grown.map((what) => `The service's ${what} grew.`),
  };
}
