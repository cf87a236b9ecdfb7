import { expect } from "vitest";
import type { Arrangement } from "../../../scripts/lab/index.js";
import { type Bench, floating } from "../harness/bench.js";
import { pointIn } from "../harness/picture.js";
import { containers, everywhere, mainToolkits, native, type Scenario, wayland } from "../harness/scenario.js";
import { button, clicked, red } from "../harness/widgets.js";

/** The box is within 2 px; its centre and a point 3 px inside its corner each fire it once; 5 px outside does not. */
export async function expectTrueButton(bench: Bench, view = {}) {
  const box = await bench.expectBox('button "Save"', red, view);
  const centre = await bench.desktop.click(pointIn(box));
  expect(centre.element).toMatchObject({ role: "button", name: "Save" });
  await bench.desktop.click(pointIn(box, 3, 3));
  for (const outside of [pointIn(box, -5), pointIn(box, box.width / 2, box.height + 4)]) {
    expect((await bench.desktop.click(outside)).element?.name).not.toBe("Save");
  }
  expect(await bench.log()).toEqual([clicked("Save"), clicked("Save")]);
}

export function placed(place: Arrangement, window = {}) {
  return async (bench: Bench) => {
    await bench.show([button("Save", red)], place, window);
    await expectTrueButton(bench);
  };
}

/** The page logs nothing of the toolbar, but a reload brings a new `ready` line. */
async function toolbar(bench: Bench) {
  await bench.show([]);
  await bench.picture();
  const { bounds, placement } = await bench.element('button "Reload"');
  expect(placement).toBe("exact");
  const loads = () => bench.witness.app.lines.filter((line) => line.includes('"ready"')).length;
  const box = bounds!;
  const before = loads();

  // Raw clicks just inside each edge show that the box is where the button is.
  const edges = [
    pointIn(box, 2),
    pointIn(box, box.width - 3),
    pointIn(box, undefined, 2),
    pointIn(box, undefined, box.height - 3),
  ];
  const inside = bench.lab.name === "hyprland" ? edges.slice(0, 1) : edges;
  for (const [index, point] of [...inside, pointIn(box)].entries()) {
    await bench.element('button "Reload"');
    const result = await bench.desktop.click(point, { route: index < inside.length ? "raw" : "auto" });
    expect(result, result.reason).toMatchObject({
      element: { name: "Reload" },
      route: index < inside.length ? "raw" : "action",
    });
    await bench.until("the page to load again", async () => loads() > before + index);
  }
  await bench.desktop.click(pointIn(box, box.width + 4));
  await bench.witness.sync();
  expect(loads()).toBe(before + inside.length + 1);
}

export const placement: Scenario[] = [
  { name: "a floating window's button", desktops: containers, toolkits: mainToolkits, run: placed(floating) },
  {
    name: "a tiled window's button",
    desktops: everywhere,
    toolkits: mainToolkits,
    onHyprland: ["gtk3"],
    scale: 1,
    run: placed("tiled"),
  },
  {
    name: "a floating window's button at scale 1.25",
    desktops: wayland,
    toolkits: mainToolkits,
    scale: 1.25,
    run: placed(floating),
  },
  {
    name: "a tiled window's button at scale 1.25",
    desktops: wayland,
    toolkits: mainToolkits,
    onHyprland: ["gtk4", "chromium"],
    scale: 1.25,
    run: placed("tiled"),
  },
  {
    name: "a button in a tile that is narrower than its app",
    desktops: ["sway"],
    toolkits: native,
    async run(bench) {
      const widgets = [button("Save", red), button("Wide", undefined, { width: 2000 })];
      await bench.show(widgets, "tiled", { headerBar: true });
      await bench.desktop.click(pointIn(await bench.expectBox('button "Save"', red)));
      expect(await bench.log()).toEqual([clicked("Save")]);
      // A witness does not shrink again by itself.
      await bench.dismiss();
    },
  },
  {
    name: "a button below a header bar",
    desktops: containers,
    toolkits: ["gtk3", "gtk4"],
    run: placed(floating, { headerBar: true }),
  },
  {
    name: "a page's button in a window that draws its own border",
    desktops: ["x11", "x11-composited"],
    toolkits: ["webkit-gtk3", "webkit-gtk4"],
    launch: { env: { GTK_CSD: "1" } },
    run: placed(floating),
  },
  { name: "the toolbar", desktops: containers, toolkits: ["chromium"], run: toolbar },
  {
    name: "the toolbar at scale 1.25",
    desktops: wayland,
    toolkits: ["chromium"],
    scale: 1.25,
    proves: { chromium: ["button"] },
    run: toolbar,
  },
  {
    name: "a point read off a shrunken or cropped picture",
    desktops: containers,
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const { windows } = await bench.desktop.windows();
      for (const view of [{ fit: "1000x1000" }, { cropWindow: windows[0].id }, { scale: 1.5 }]) {
        const box = await bench.expectBox('button "Save"', red, view);
        await bench.desktop.click(pointIn(box, 4, 4), { route: "raw" });
        await bench.desktop.click(pointIn(box));
        expect(await bench.log()).toEqual([clicked("Save"), clicked("Save")]);
      }
    },
  },
];
