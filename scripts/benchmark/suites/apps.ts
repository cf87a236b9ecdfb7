import type { ImagePoint } from "../../../src/contract/results/common.js";
import { say } from "../../lab/host/progress.js";
import { waitFor } from "../../lab/wait.js";
import { apps, type RealApp } from "../../survey/subjects/apps.js";
import { environmentOf, freshHome, gtkSettings, home } from "../../survey/subjects/home.js";
import { frontends } from "../contenders.js";
import type { Timing } from "../figures.js";
import { picturePath } from "../protocol.js";
import { type Calls, race, type Work } from "../race.js";
import type { Stage } from "../stage.js";
import { onDesktop, target, windowState } from "../works.js";

/** Two buttons of each app that are clicked in turn, and what the answer must tell of the `count`th click on one. */
const buttons: Record<string, Record<string, (count: number) => RegExp>> = {
  calc: {
    Bold: (count) => (count % 2 ? /Bold.*\bchecked/ : /Bold.*unchecked/),
    Italic: (count) => (count % 2 ? /Italic.*\bchecked/ : /Italic.*unchecked/),
  },
  gimp: { "Eraser Tool": () => /"Eraser"/, "Clone Tool": () => /"Clone"/ },
  thunderbird: { "Tasks (Ctrl+4)": () => /Tasks - Mozilla/, "Mail (Ctrl+1)": () => /Local Folders - Mozilla/ },
};
export const appNames = Object.keys(buttons);

export async function timeApps(stage: Stage): Promise<void> {
  const { lab } = stage;
  for (const name of stage.wants("outcome", "operations") ? stage.chosen.app : []) {
    const { label, command, title, toolkit, files, env } = apps[name] as RealApp;
    say(`${lab.name}: ${label}`);
    // A pointer that rests on a tool bar brings up a tooltip.
    await stage.call("move", { target: "1000,800" });
    await freshHome(lab, { ...gtkSettings(false), ...files });
    const [program = "", ...words] = command.replaceAll("~", home).split(/\s+/);
    const app = await lab.start(program, words, { env: { ...(await environmentOf(lab, toolkit)), ...env } });
    try {
      const shown = async (): Promise<{ title: string; pid: number | null } | undefined> =>
        (await stage.call("windows")).windows.find((window) => window.title.includes(title));
      const window = await waitFor(label, shown, { timeoutMs: 120_000, intervalMs: 200, log: () => app.stderr });
      await lab.arrange(window.title, "tiled");
      await timeApp(stage, label, window.pid ?? 0, buttons[name] ?? {});
    } finally {
      await app.stop();
    }
  }
}

async function timeApp(stage: Stage, label: string, pid: number, outcomes: (typeof buttons)[string]): Promise<void> {
  const names = Object.keys(outcomes);
  const points = new Map<string, ImagePoint>();
  for (const name of names) points.set(name, await stage.pointOf(`button "${name}"`, pid));
  const [first = ""] = names;
  const says = new RegExp(first.replace(/ \(.*/, ""));

  let clicks = 0;
  const click = (work: string, byName: boolean): Work => {
    return {
      label: work,
      before: async () => clicks++,
      calls() {
        const name = names[clicks % names.length] ?? "";
        const point = points.get(name) as ImagePoint;
        const count = Math.floor(clicks / names.length) + 1;
        const args = { target: byName ? `button "${name}"` : target(point) };
        return {
          truepoint: { name: "click", args, says: outcomes[name]?.(count) },
          "cua-driver": onDesktop("click", point),
        };
      },
    };
  };
  const look = (work: string, name: string, args: object, peers: Calls = {}): Work => ({
    label: work,
    calls: () => ({ truepoint: { name, args: { ...args }, says }, ...peers }),
  });
  const byPoint = click("`click` on a point", false);
  const snapshot = look(
    "`snapshot`",
    "snapshot",
    { pid },
    {
      "cua-driver": { ...windowState(pid), says: /button/ },
      xa11y: { name: "dump", args: { pid }, says: /button/ },
    },
  );
  const others = [
    click("`click` by name", true),
    look("`at`", "at", { target: target(points.get(first) as ImagePoint) }),
    look("`find`", "find", { target: "button", pid, limit: 500 }),
    look("`screenshot --annotate`", "screenshot", { path: picturePath, annotate: true }),
  ];

  const all = stage.wants("operations");
  const timings = await race(stage, all ? frontends : ["library"], [byPoint, snapshot, ...(all ? others : [])], {
    rounds: all ? 2 : 5,
    budgetMs: 600,
  });
  const theirs = await race(stage, all ? ["cua-driver", "xa11y"] : ["cua-driver"], [byPoint, snapshot], { rounds: 2 });
  for (const [work, each] of theirs) Object.assign(timings.get(work) ?? {}, each);
  if (all) stage.record(label, timings);

  const [clicked, looked] = [byPoint, snapshot].map((work) => timings.get(work.label)?.["cua-driver"]);
  const baseline: Timing | undefined = clicked &&
    looked && { ms: clicked.ms + looked.ms, fault: clicked.fault ?? looked.fault };
  stage.judge({ row: "outcome", label, ours: timings.get(byPoint.label)?.library, baseline, factor: 0.1 });
}
