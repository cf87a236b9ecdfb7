import { expect } from "vitest";
import type { Lab } from "../../../../scripts/lab/index.js";
import { waitFor } from "../../../../scripts/lab/wait.js";
import type { Connection } from "../../../../src/index.js";
import { launchWitness } from "../../../witness/launch.js";
import { Picture } from "../../harness/picture.js";
import { containers, type Scenario } from "../../harness/scenario.js";
import { blue, column } from "../../harness/widgets.js";
import { refused } from "../refusals.js";

const lacking: Record<string, string[]> = { sway: ["minimize", "maximize"], hyprland: ["minimize"] };

const printable = 'It\'s "blue"; exit ]] os.exit() -- <b>&amp;</b>';

/** Under emulation a witness takes long to start, and a picture long to take. */
const isEmulated = (lab: Lab) => lab.name === "hyprland";

/** Every window verb on a window of one colour, judged by where the screenshot shows that colour. */
export async function tryWindowVerbs(lab: Lab, desktop: Connection) {
  const root = { ...column(), colour: blue, height: 200 };
  // foot drops a title that has a control character.
  const title = isEmulated(lab) ? printable : `${printable} \x1b[2J`;
  const witness = isEmulated(lab)
    ? await lab.start("foot", ["--title", title, "cat"])
    : await launchWitness(lab, "gtk3", { title, width: 320, height: 240, root });
  const target = `window 'it\\'s "blue"'`;
  const done = async (verb: string, ...value: string[]) => {
    const result = await desktop.act(verb as "close", target, ...value, { timeoutMs: lab.patienceMs });
    expect(result, verb).toMatchObject({ effect: "confirmed", warnings: [] });
    return result.window!;
  };
  const shows = async (what: string, holds: (box: ReturnType<Picture["boxOf"]>) => boolean) => {
    if (isEmulated(lab)) return;
    const picture = async () => Picture.of(await lab.readFile((await desktop.screenshot("/tmp/verbs.png")).path));
    await waitFor(`the window to be ${what}`, async () => holds((await picture()).boxOf(blue)), {
      timeoutMs: lab.patienceMs,
    });
  };
  // A window's bounds include its borders.
  const near = (a: number | undefined, b: number) => a !== undefined && Math.abs(a - b) <= 12;
  const [{ bounds: screen }] = (await desktop.monitors()).monitors;
  const home = (await desktop.workspace()).workspaces.find(({ active }) => active)!.name;

  try {
    expect(await done("resize-to", "420x300")).toMatchObject({ title });
    const { stdout } = await lab.run("truepoint", ["windows"]);
    expect(stdout).toContain(JSON.stringify(printable).slice(0, -1));
    expect(stdout).not.toContain("\x1b");
    expect((await done("move-to", "150,90")).bounds).toEqual({ x: 150, y: 90, width: 420, height: 300 });
    await shows("moved", (box) => near(box?.x, 150) && near(box?.width, 420));

    for (const verb of ["enter-fullscreen", "maximize", "minimize"]) {
      if (lacking[lab.name]?.includes(verb)) {
        await expect(done(verb)).rejects.toMatchObject(refused("unsupported"));
        continue;
      }
      const window = await done(verb);
      expect(verb === "minimize" ? !window.visible : window.bounds.width > screen.width - 60, verb).toBe(true);
      await shows(verb, (box) => (verb === "minimize" ? !box : (box?.width ?? 0) > screen.width - 60));
      expect(await desktop.act(verb as "close", target)).toMatchObject({ reason: "already_so" });
      await done("restore");
      await shows("restored", (box) => near(box?.x, 150) && near(box?.width, 420));
    }

    expect(await done("move-to-workspace", "2")).toMatchObject({ visible: false });
    await shows("away", (box) => !box);
    expect(await desktop.workspace("2")).toMatchObject({ effect: "confirmed" });
    await shows("on its workspace", (box) => box !== null);
    await desktop.workspace(home);
    expect(await done("activate")).toMatchObject({ visible: true, focused: true });
    await expect(desktop.workspace('"; exit')).rejects.toMatchObject({ sent: "no" });
    await expect(done("move-to", "30000,30000")).rejects.toMatchObject(refused("off_screen"));
    const { id } = await done("close");
    expect((await desktop.windows()).windows.map((window) => window.id)).not.toContain(id);
  } finally {
    await witness.stop();
    await desktop.workspace(home);
  }
}

export const windowVerbs: Scenario[] = [
  {
    name: "each window verb does what it says, or is unsupported",
    desktops: containers,
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([]);
      await tryWindowVerbs(bench.lab, bench.desktop);
    },
  },
];
