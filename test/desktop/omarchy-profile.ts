import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { inside } from "../../scripts/lab/index.js";
import { omarchyColours, omarchyShellLog } from "../../scripts/lab/omarchy-files.js";
import { waitFor } from "../../scripts/lab/wait.js";
import { Bench } from "./harness/bench.js";
import { runDoctor, sh } from "./harness/doctor.js";
import { askHyprland, tellHyprland } from "./harness/hyprland.js";
import { pointIn } from "./harness/picture.js";
import { button, clicked, red, title } from "./harness/widgets.js";

/** Restarts the Hyprland of `before` with the lab's Omarchy-like profile. Under emulation that takes too long for every run. */
export function describeOmarchyProfile(before: () => Bench) {
  describe.runIf(process.env.TRUEPOINT_LAB_SLOW)("with the Omarchy profile", () => {
    let bench: Bench;
    const contentOf = async (path: string) => String(await bench.lab.readFile(path));

    beforeAll(async () => {
      const { lab } = before();
      await before().dismiss();
      await lab.restart({ profile: "omarchy" });
      // Translucent pixels are slow to paint, so there are few.
      await lab.setMonitors([{ width: 640, height: 480, scale: 1.25 }]);
      // While Hyprland paints its first frames, the emulated machine may be too slow for the service's start.
      bench = new Bench(lab, await waitFor("the service", () => lab.connect(), { timeoutMs: lab.patienceMs }));
      await bench.use("gtk3");
      // It reaches under the notification's card.
      await bench.show([button("Save", red, { width: 440, height: 80 })], "tiled");
    });
    afterAll(() => bench?.dismiss());

    test("a translucent window is placed and clicked under the notifications' layer, and the card and the bar get their own clicks", async () => {
      const { lab, desktop } = bench;
      const box = await bench.expectBox('button "Save"', red);
      const guarded = await lab.connect({ allowApps: [(await desktop.windows()).windows[0].app] });
      expect(await guarded.click('button "Save"')).toMatchObject({ route: "raw" });

      const [card, bar] = await bench.see([omarchyColours.card, omarchyColours.bar]);
      expect(card.x + card.width / 2).toBeLessThan(box.x + box.width);
      for (const [count, part] of [card, bar].entries()) {
        await desktop.click(pointIn(part));
        await bench.until(
          "the shell's log",
          async () => (await contentOf(omarchyShellLog)).split("\n").length > count + 1,
        );
      }
      expect(await contentOf(omarchyShellLog)).toBe("card\nbar\n");
      expect(await bench.log()).toEqual([clicked("Save")]);
    });

    test("the screensaver is no window, an act under it says so, and Escape ends it", async () => {
      const { lab, desktop } = bench;
      const screensaver = await lab.start("omarchy-launch-screensaver");
      onTestFinished(() => screensaver.stop());
      const isOn = async () => JSON.stringify(await desktop.shell()).includes("org.omarchy.screensaver");
      await bench.until("the screensaver", isOn);
      expect((await desktop.windows()).windows).toMatchObject([{ title }]);
      const failure = { kind: "obscured", sent: "no", fix: expect.stringContaining("key Escape") };
      await expect(desktop.click("300,300")).rejects.toMatchObject(failure);

      await desktop.key("Escape");
      await screensaver.waitForExit();
      await desktop.click(pointIn(await bench.expectBox('button "Save"', red), 40));
      expect(await bench.log()).toEqual([clicked("Save")]);
    });

    test("a terminal that runs as TUI.float is opened", async () => {
      const { desktop, lab } = bench;
      const { window } = await desktop.open("Notes", { timeoutMs: lab.patienceMs });
      onTestFinished(async () => void (await lab.run("kill", [String(window!.pid)])));
      expect(window).toMatchObject({ app: "TUI.float", focused: true });
    });

    test("doctor says that the pause key is gone once the config has been replaced", async () => {
      const { lab } = bench;
      const config = `${inside.home}/.config/hypr/hyprland.lua`;
      const stock = await contentOf(config);
      await sh(lab, "truepoint setup --yes --user-only");
      expect(await askHyprland(lab, "binds")).toContain("Pause truepoint");
      await lab.writeFile(config, stock);
      await tellHyprland(lab, "reload");
      const { byId } = await runDoctor(lab);
      expect([byId.pause_key, byId.layers]).toMatchObject([
        { status: "warn", fix: "Run `truepoint setup`." },
        { status: "ok" },
      ]);
    });
  });
}
