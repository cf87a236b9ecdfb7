import { expect } from "vitest";
import type { Scenario } from "../../harness/scenario.js";
import { flat } from "./reading.js";

export const shell: Scenario[] = [
  {
    name: "GNOME's panel is listed and searched, and its button opens a menu",
    desktops: ["gnome"],
    toolkits: ["gtk3"],
    async run(bench) {
      const { desktop } = bench;
      const kinds = async () => (await desktop.shell()).surfaces.map(({ kind }) => kind);
      expect(await kinds()).toContain("panel");
      expect(await desktop.find('* "System"')).toMatchObject({ total: 0 });
      const panel = flat((await desktop.snapshot({ shell: "panel" })).nodes);
      expect(panel.map(({ name }) => name)).toEqual(expect.arrayContaining(["Activities", "System"]));
      expect(panel.length).toBeLessThan(10);
      await desktop.click('menu "System"', { shell: "panel" });
      try {
        await bench.until("a menu", async () => (await kinds()).includes("menu"));
        const { nodes } = await desktop.snapshot({ shell: "menu" });
        expect(flat(nodes).map(({ name }) => name)).toContain("Dark Style");
      } finally {
        await desktop.key("Escape");
        await bench.until("the menu to close", async () => !(await kinds()).includes("menu"));
      }
    },
  },
];
