import { expect } from "vitest";
import { waitFor } from "../../../scripts/lab/wait.js";
import type { Bench } from "../harness/bench.js";
import { setCursor } from "../harness/cursor.js";
import { sh } from "../harness/doctor.js";
import { example } from "../harness/examples.js";
import { type Box, edgeError, Picture, pointIn } from "../harness/picture.js";
import { everywhere, type Scenario } from "../harness/scenario.js";
import { button, clicked, red } from "../harness/widgets.js";
import { refused } from "./refusals.js";

const ringColour = "#00b8ff";
const ringLastsMs = 30_000;

/** Where the person sees the ring, in layout units. The lab's pictures have the monitor's own pixels. */
async function ringOn({ lab, desktop }: Bench) {
  const [picture, { monitors }] = await Promise.all([lab.look().then(Picture.of), desktop.monitors()]);
  const box = picture.boxOf(ringColour);
  const scale = picture.width / monitors[0].bounds.width;
  return box && (Object.fromEntries(Object.entries(box).map(([key, value]) => [key, value / scale])) as Box);
}

export const cursor: Scenario[] = [
  {
    name: "the agent cursor marks an action, is in no screenshot, covers nothing, and lets a click through",
    desktops: everywhere,
    toolkits: ["qt"],
    async run(bench) {
      const { desktop, lab } = bench;
      await bench.show([button("Save", red)]);
      const box = await bench.expectBox('button "Save"', red);
      const [point, onRing] = [pointIn(box, 30, 20), pointIn(box, 18, 20)];
      const routes: string[] = [];
      const pictured: (Box | null)[] = [];
      // Under emulation a few pictures can outlast the ring, and then it takes a new click.
      const ringAfterClick = (between = async () => {}) =>
        bench.until("a click's ring", async () => {
          routes.push((await desktop.click(point)).route);
          await between();
          return waitFor("the ring", () => ringOn(bench), { timeoutMs: ringLastsMs });
        });
      await setCursor(lab, true);
      try {
        const seen = await ringAfterClick();
        expect(edgeError(seen, { x: box.x + 16, y: box.y + 6, width: 28, height: 28 })).toBeLessThanOrEqual(2);
        await ringAfterClick(async () => void pictured.push((await bench.picture()).boxOf(ringColour)));
        expect(new Set(pictured)).toEqual(new Set([null]));
        expect(new Set(routes)).toEqual(new Set(["action"]));
        expect(await desktop.at(onRing)).toMatchObject({ route: "action", element: { visibility: "visible" } });
        await desktop.click(onRing, { route: "raw" });
        expect(await bench.log()).toEqual([...routes, "raw"].map(() => clicked("Save")));
        await bench.until("the ring to go", async () => !(await ringOn(bench)));
      } finally {
        await setCursor(lab, lab.name !== "hyprland");
      }
    },
  },
  {
    name: "the agent cursor can be turned off",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const point = pointIn(await bench.expectBox('button "Save"', red));
      await bench.desktop.click(point);
      await bench.until("the ring", () => ringOn(bench));
      try {
        expect(await sh(bench.lab, example("input", "The agent cursor"))).toContain("is off");
        expect(await bench.desktop.click(point)).toMatchObject({ route: "action" });
        // Left on, it would stay for 30 s.
        await expect.poll(() => ringOn(bench), { timeout: 20_000 }).toBeNull();
      } finally {
        await bench.cli(["cursor", "on"]);
      }
    },
  },
  {
    name: "the button in GNOME's panel pauses",
    desktops: ["gnome"],
    toolkits: ["qt"],
    async run(bench) {
      const { desktop } = bench;
      await bench.show([button("Save", red)]);
      await desktop.click('button "Save"');
      const { point } = await bench.element('button "Pause truepoint"', { shell: "panel" });
      try {
        // The pause may cancel the very click that causes it.
        await desktop.click(`${point.x},${point.y}`).catch((error) => expect(error.kind).toBe("paused"));
        await bench.until("the pause", async () => (await desktop.status()).paused);
        await expect(desktop.click('button "Save"')).rejects.toMatchObject(refused("paused"));
      } finally {
        await bench.cli(["resume"]);
      }
      expect(await bench.log()).toEqual([clicked("Save")]);
    },
  },
];
