import type { Timings } from "../figures.js";
import { type Ledger, toolkitLabels, type ToolkitName } from "../ledger.js";
import { picturePath } from "../protocol.js";
import { race, type Work } from "../race.js";
import type { Stage } from "../stage.js";
import { click, target, typeByName } from "../works.js";
import { timeBeside } from "./beside.js";
import { timeLimits, timeMemory, timeStall } from "./limits.js";

const sizes = { small: 2000, large: 200_000 };

const subjects: { toolkit: ToolkitName; shape: "table" | "article" }[] = [
  { toolkit: "gtk3", shape: "table" },
  { toolkit: "gtk4", shape: "table" },
  { toolkit: "qt", shape: "table" },
  { toolkit: "chromium", shape: "table" },
  { toolkit: "chromium", shape: "article" },
];

/** Each look comes after a change, and must show it. A page's Help floats over it, and is written far out of view. */
function inView(stage: Stage, ledger: Ledger): Work[] {
  const { pid, toolkit } = ledger;
  const all = (...parts: string[]): RegExp => new RegExp(parts.map((part) => `(?=[^]*${part})`).join(""), "y");
  const controls = ['"Book"', '"Note"', ...(toolkit === "chromium" ? ['"Help"'] : [])];
  const shown = (): RegExp => all(...controls, ledger.status, "Payee \\d");
  const snapshot: Work["calls"] = () => ({ truepoint: { name: "snapshot", args: { pid }, says: shown } });
  return [
    click("`click` by name", ledger, null),
    { label: "`snapshot`", calls: snapshot },
    typeByName(ledger),
    {
      label: "`--annotate`",
      calls: () => ({
        truepoint: { name: "screenshot", args: { path: picturePath, annotate: true }, says: all(...controls) },
      }),
    },
    click("`--then diff`", ledger, null, {
      args: { then: "diff" },
      says: () => new RegExp(`"then":[^]*${ledger.status}`),
    }),
    {
      label: "`snapshot` after a scroll",
      before: () => stage.call("scroll", { target: target(ledger.onTable), dy: 2 }),
      calls: snapshot,
    },
  ];
}

const timeInView = (stage: Stage, ledger: Ledger): Promise<Map<string, Timings>> =>
  race(stage, ["library"], inView(stage, ledger), { ledger, rounds: 3, budgetMs: 400 });

export async function timeLarge(stage: Stage): Promise<void> {
  for (const { toolkit, shape } of subjects.filter((each) => stage.chosen.toolkit.includes(each.toolkit))) {
    const name = `${toolkitLabels[toolkit]} ${shape}`;
    const isLargest = shape === "article";
    // Loading a page takes most of half a minute, and how it is read does not depend on the desktop.
    if (toolkit === "chromium" && !isLargest && stage.lab.name !== stage.chosen.desktop[0]) continue;
    if (!stage.wants("size", "limits") && !(isLargest && stage.wants("beside", "memory"))) continue;
    const small = stage.wants("size")
      ? await stage.withLedger(toolkit, { nodes: sizes.small, shape }, (ledger) => timeInView(stage, ledger))
      : null;
    const withLarge = (more?: (ledger: Ledger) => Promise<void>): Promise<void> =>
      stage.withLedger(toolkit, { nodes: sizes.large, shape }, async (ledger) => {
        for (const [work, { library: ours }] of small ? await timeInView(stage, ledger) : []) {
          const baseline = small?.get(work)?.library;
          stage.judge({ row: "size", label: `${name}, ${work}`, ours, baseline, factor: 2, floorMs: ours?.appMs });
        }
        if (stage.wants("limits")) await timeStall(stage, ledger, name);
        await more?.(ledger);
      });
    if (!isLargest) await withLarge();
    else {
      await timeBeside(stage, (beside) =>
        withLarge(async (ledger) => {
          if (stage.wants("memory")) await timeMemory(stage, ledger);
          if (stage.wants("limits")) await timeLimits(stage, ledger);
          await beside();
        }),
      );
    }
  }
}
