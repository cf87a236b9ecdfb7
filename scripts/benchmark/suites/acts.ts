import type { Timing, Timings } from "../figures.js";
import { type Ledger, toolkitLabels, type ToolkitName } from "../ledger.js";
import { picturePath } from "../protocol.js";
import { race, type Work } from "../race.js";
import type { Points, Stage } from "../stage.js";
import { click, nextButton, rawInput, showsLastClick } from "../works.js";

const nodes = 400;

/** The released commit's times, by toolkit and work. */
export type Released = Map<ToolkitName, Map<string, Timings>>;

const factors = new Map([
  ["`--then screenshot`", 0.6],
  ["`--verify`", 0.4],
]);

function looks(stage: Stage, ledger: Ledger, points: Points): Work[] {
  return [
    click("`--then screenshot`", ledger, points, {
      args: { then: "screenshot", thenPath: picturePath },
      says: undefined,
      check: showsLastClick(stage, ledger),
    }),
    click("`--verify`", ledger, points, { args: { verify: true }, says: /"confirmed"/ }),
  ];
}

/** It has a desktop of its own, since two services would hear each other's work, and GNOME needs its own extension. */
export async function timeReleased(stage: Stage): Promise<Released> {
  const released: Released = new Map();
  for (const toolkit of stage.chosen.toolkit) {
    await stage.withLedger(toolkit, { nodes }, async (ledger, points) => {
      released.set(toolkit, await race(stage, ["released"], looks(stage, ledger, points), { ledger, rounds: 2 }));
    });
  }
  return released;
}

export async function timeActs(stage: Stage, released: Released): Promise<void> {
  for (const toolkit of stage.chosen.toolkit) {
    const wantsRaw = stage.wants("raw") && toolkit !== "chromium";
    // GTK 3's actions are not used unasked.
    const wantsAction = stage.wants("action") && toolkit !== "gtk3";
    if (!wantsRaw && !wantsAction && !stage.wants("then")) continue;
    await stage.withLedger(toolkit, { nodes }, async (ledger, points) => {
      const byAction = wantsAction ? await timeAction(stage, ledger, points) : undefined;
      if (stage.wants("then")) await timeLooks(stage, ledger, points, released);
      if (wantsRaw) await timeRaw(stage, ledger, points);
      if (!wantsAction) return;
      const [label, baseline] = [toolkitLabels[toolkit], await timeDelay(stage, ledger)];
      stage.judge({ row: "action", label, ours: byAction, baseline, factor: 1, extraMs: 40 });
    });
  }
}

async function timeRaw(stage: Stage, ledger: Ledger, points: Points): Promise<void> {
  for (const [work, timings] of await race(stage, ["library", "cua-driver"], rawInput(stage, ledger, points), {
    ledger,
  })) {
    const label = `${toolkitLabels[ledger.toolkit]}, ${work}`;
    stage.judge({ row: "raw", label, ours: timings.library, baseline: timings["cua-driver"], factor: 0.5 });
  }
}

async function timeAction(stage: Stage, ledger: Ledger, points: Points): Promise<Timing | undefined> {
  const check = (said: string): string | undefined => (/"route":"action"/.test(said) ? undefined : "went raw");
  const work = click("click", ledger, points, { check });
  return (await race(stage, ["library"], [work], { ledger, budgetMs: 2000 })).get(work.label)?.library;
}

/** The toolkit's delay is the time from a bare `DoAction` until the button's handler runs. */
async function timeDelay(stage: Stage, ledger: Ledger): Promise<Timing | undefined> {
  const bare: Work = {
    label: "bare",
    calls() {
      const name = nextButton(ledger);
      return { libatspi: { name: "press", args: { pid: ledger.pid, name } }, logs: `click ${name}`, untilLogged: true };
    },
  };
  const delays = await race(stage, ["libatspi"], [bare], { ledger, rounds: 3 });
  // Without a main loop, libatspi never learns of an app that starts after its first call.
  await stage.dismiss("libatspi");
  return delays.get(bare.label)?.libatspi;
}

async function timeLooks(stage: Stage, ledger: Ledger, points: Points, released: Released): Promise<void> {
  for (const [work, { library }] of await race(stage, ["library"], looks(stage, ledger, points), {
    ledger,
    rounds: 3,
  })) {
    const label = `${toolkitLabels[ledger.toolkit]}, ${work}`;
    const baseline = released.get(ledger.toolkit)?.get(work)?.released;
    stage.judge({ row: "then", label, ours: library, baseline, factor: factors.get(work) ?? 0 });
  }
}
