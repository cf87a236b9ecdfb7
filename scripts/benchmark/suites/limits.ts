import type { Timing } from "../figures.js";
import type { Ledger } from "../ledger.js";
import { type Call, race } from "../race.js";
import { forgetPeak, resourcesOf } from "../service.js";
import type { Stage } from "../stage.js";

const maxMegabytes = 400;
const maxStallMs = 1000;
const timeoutMs = 1000;
/** A call may take this long to give up, and to say why. */
const graceMs = 500;

async function once(stage: Stage, ledger: Ledger, truepoint: Call): Promise<Timing | undefined> {
  const work = { label: "", calls: () => ({ truepoint }) };
  return (await race(stage, ["library"], [work], { ledger, rounds: 0 })).get("")?.library;
}

/** The last row's button is as far out of view as can be. */
const lastButton = ({ rows, pid }: Ledger): Call => ({
  name: "find",
  args: { target: `button "Audit ${rows}"`, pid },
  says: new RegExp(`"Audit ${rows}"`),
});

export async function timeMemory(stage: Stage, ledger: Ledger): Promise<void> {
  const { pid } = await stage.call("status");
  await forgetPeak(stage.lab, pid);
  // There are too many links to pick out, so each of these reads as much as one search may.
  const args = { target: "link", pid: ledger.pid };
  const check = (said: string): string | undefined =>
    said.match(/"name":"Payee 1"/g)?.length === 4 ? undefined : "a wrong answer";
  const timing = await once(stage, ledger, { name: "find", args, check, together: 4 });
  const ours = { ms: (await resourcesOf(stage.lab, pid)).peakMegabytes, fault: timing?.fault };
  const label = "`find link` in the article";
  stage.judge({ row: "memory", label, ours, baseline: { ms: maxMegabytes }, factor: 1, unit: "MB" });
}

/** The app draws all the time, and says how long it went without a frame during a snapshot and a search of all of it. */
export async function timeStall(stage: Stage, ledger: Ledger, name: string): Promise<void> {
  const { pid, toolkit } = ledger;
  const search =
    toolkit === "chromium" ? lastButton(ledger) : { name: "find", args: { target: "cell", pid }, says: /Payee/ };
  await ledger.tell("animate");
  const timings = [
    await once(stage, ledger, { name: "snapshot", args: { pid }, says: /"Book"/ }),
    await once(stage, ledger, search),
  ];
  const ours = { ms: await ledger.tell("rest"), fault: timings.find((each) => each?.fault)?.fault };
  const label = `${name}, the longest time without a frame`;
  stage.judge({ row: "limits", label, ours, baseline: { ms: maxStallMs }, factor: 1 });
  stage.record("Searches of 200,000 nodes", new Map([[`${name}, \`find\``, { library: timings[1] }]]));
}

export async function timeLimits(stage: Stage, ledger: Ledger): Promise<void> {
  const { pid } = ledger;
  const missing = (name: string, target: string): Call => ({
    name,
    args: { target, pid, timeoutMs },
    fails: true,
    says: /Nowhere/,
  });
  const calls: Record<string, Call> = {
    "`click` on a missing button": missing("click", 'button "Nowhere"'),
    "`wait` for missing words": missing("wait", 'text "Nowhere"'),
    "`snapshot --all`, which is past the limit": {
      name: "snapshot",
      args: { all: true, pid, timeoutMs },
      says: /"truncated":true[^]*over_limit/,
    },
  };
  for (const [work, call] of Object.entries(calls)) {
    const [label, baseline] = [`Chromium article, ${work}, with a timeout of 1 s`, { ms: timeoutMs + graceMs }];
    stage.judge({ row: "limits", label, ours: await once(stage, ledger, call), baseline, factor: 1 });
  }
}
