import { Command } from "commander";
import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "../../src/index.js";
import { table } from "../../test/docs/markdown.js";
import { launchWitness } from "../../test/witness/launch.js";
import type { Widget } from "../../test/witness/spec.js";
import { say } from "../lab/host/progress.js";
import { startLab } from "../lab/index.js";
import { tail, waitFor } from "../lab/wait.js";
import { Random } from "../survey/random.js";
import { resourcesOf } from "./service.js";

const clients = 8;
const operations = 10_000;
const stages = 5;
/** What the last stage may hold beyond the second; the first loads what is loaded on demand. */
const maxGrowth = { megabytes: 10, descriptors: 2 };

new Command("soak")
  .description("Run many clients' operations while windows open and close, and count every click")
  .parse();

const lab = await startLab("sway");
try {
  const names = Array.from({ length: clients }, (_, index) => `Client ${index}`);
  const children = names.map((id): Widget => ({ type: "button", id, label: id, width: 140, height: 40 }));
  const witness = await launchWitness(lab, "chromium", {
    title: "Soak",
    width: 700,
    height: 700,
    root: { type: "column", spacing: 8, children },
  });
  await lab.arrange("Soak", { x: 10, y: 40, width: 600, height: 700 });
  // Windows come and go on the right, where they cover nothing.
  await lab.run("swaymsg", ['for_window [app_id="witness-gtk3"] "floating enable, move position 1100 300"']);

  const sent = new Map(names.map((name) => [name, 0]));
  const failures: string[] = [];
  let opened = 0;

  async function clientFor(name: string): Promise<() => Promise<unknown>> {
    const desktop = (await lab.connect()) as Connection;
    const random = new Random(name);
    const [target, scope] = [`button "${name}"`, { pid: witness.pid }];
    const { element } = await desktop.wait(target, { ...scope, timeoutMs: lab.patienceMs });
    const point = `${element?.point?.x},${element?.point?.y}`;
    const click = (given: string): Promise<unknown> =>
      desktop.click(given, scope).then(() => sent.set(name, (sent.get(name) ?? 0) + 1));
    const reads = [
      () => desktop.windows(),
      () => desktop.at(point),
      () => desktop.find("button"),
      () => desktop.read(target, scope),
    ];
    const others = [
      () => click(point),
      () => click(target),
      () => desktop.snapshot(),
      () => desktop.screenshot(`/tmp/${name}.jpg`, { scale: 1 }),
      async () => desktop.events_stop((await desktop.events_start()).handle),
    ];
    const mix = [...reads, ...reads, ...reads, ...others];
    return () => mix[random.int(0, mix.length - 1)]!();
  }

  async function churn(until: AbortSignal): Promise<void> {
    for (; !until.aborted; opened++) {
      const root: Widget = { type: "button", id: "Passing", label: "Passing" };
      const passing = await launchWitness(lab, "gtk3", { title: "Passing", width: 200, height: 100, root });
      await sleep(500);
      await passing.stop();
    }
  }

  const workers = await Promise.all(names.map(clientFor));
  const held = [];
  for (let stage = 1; stage <= stages; stage++) {
    const done = new AbortController();
    const work = async (step: () => Promise<unknown>): Promise<void> => {
      for (let count = 0; count < operations / stages / clients && failures.length === 0; count++)
        await step().catch((error: unknown) => failures.push(String(error)));
    };
    await Promise.all([churn(done.signal), Promise.all(workers.map(work)).finally(() => done.abort())]);
    if (failures.length > 0) {
      const { windows } = await (await lab.connect()).windows();
      throw new Error([...failures, `Windows: ${JSON.stringify(windows)}`, tail(witness.app.stderr, 15)].join("\n"));
    }
    held.push({ done: (stage * operations) / stages, ...(await resourcesOf(lab)) });
    say(JSON.stringify(held.at(-1)));
  }

  const total = [...sent.values()].reduce((sum, count) => sum + count);
  await waitFor("the last click", async () => (await witness.sync()).length >= total, { timeoutMs: 5000 }).catch(
    () => {},
  );
  const miscounted = names.filter((name) => witness.events.filter(({ id }) => id === name).length !== sent.get(name));
  const [, second, ...later] = held;
  const grown = (["megabytes", "descriptors"] as const).filter(
    (what) => later.at(-1)![what] > second![what] + maxGrowth[what],
  );
  console.log(
    table(
      ["Operations", "Memory", "Descriptors"],
      held.map(({ done, megabytes, descriptors }) => [`${done}`, `${megabytes} MB`, `${descriptors}`]),
    ),
  );
  console.log(`\n${total} clicks were sent and ${witness.events.length} logged, and ${opened} windows came and went.`);
  for (const fault of [
    ...miscounted.map((name) => `${name}'s clicks are miscounted.`),
    ...grown.map((what) => `The ${what} grew.`),
  ]) {
    console.log(fault);
    process.exitCode = 1;
  }
} finally {
  await lab.stop();
}
