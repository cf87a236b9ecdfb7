import { say } from "../../lab/host/progress.js";
import { aimed, FileList } from "../file-list.js";
import { toolkitLabels, type ToolkitName } from "../ledger.js";
import { race, type Work } from "../race.js";
import type { Stage } from "../stage.js";
import { target, windowState } from "../works.js";

const nodes = 2000;

export async function timeFinds(stage: Stage): Promise<void> {
  for (const toolkit of stage.wants("find", "at") ? stage.chosen.toolkit : []) {
    say(`${stage.lab.name}: ${toolkit}, list of ${nodes} nodes`);
    await stage.call("status");
    const list = await FileList.open(stage.lab, toolkit, nodes);
    await timeFind(stage, toolkit, list).finally(() => list.witness.stop());
    await stage.dismiss("libatspi");
  }
}

async function timeFind(stage: Stage, toolkit: ToolkitName, list: FileList): Promise<void> {
  const { pid } = list.witness;
  const check = (said: string): string | undefined => list.faultOf(said);
  const find: Work = {
    label: "find",
    calls: () => ({
      truepoint: { name: "find", args: { target: "button", pid, limit: 10_000 }, pid, check },
      libatspi: { name: "walk", args: { pid }, check },
      xa11y: { name: "elements", args: { pid, selector: "button" }, check },
      "cua-driver": { ...windowState(pid), check },
    }),
  };
  const at: Work = {
    label: "at",
    calls: () => ({
      truepoint: { name: "at", args: { target: target(list.point) }, pid, says: new RegExp(`"${aimed}"`) },
    }),
  };
  // Nothing has read the app before the first of these calls.
  const ours = (await race(stage, ["library"], [find], { rounds: 7, budgetMs: 3000 })).get("find")?.library;
  const aims = (await race(stage, ["library"], [at], { rounds: 20 })).get("at")?.library;
  const names = stage.wants("find") ? (["libatspi", "xa11y", "cua-driver"] as const) : (["libatspi"] as const);
  const others = (await race(stage, names, [find], { rounds: 3 })).get("find") ?? {};

  const [name, baseline, floorMs] = [toolkitLabels[toolkit], others.libatspi, ours?.appMs];
  const first = ours && { ...ours, ms: ours.firstMs ?? NaN };
  stage.judge({ row: "find", label: `${name}, libatspi`, ours, baseline, factor: 1 / 10, floorMs });
  stage.judge({
    row: "find",
    label: `${name}, first call, libatspi`,
    ours: first,
    baseline,
    factor: 1 / 4,
    floorMs: ours?.firstAppMs,
  });
  for (const peer of ["xa11y", "cua-driver"] as const)
    stage.judge({ row: "find", label: `${name}, ${peer}`, ours, baseline: others[peer], factor: 1 / 5, floorMs });
  stage.judge({ row: "at", label: name, ours: aims, baseline, factor: 1 / 100, floorMs: aims?.appMs });
}
