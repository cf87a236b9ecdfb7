import { expect, test } from "vitest";
import { sceneOfWindowTree } from "../../../../src/desktops/x11/scene.js";
import type { XWindow } from "../../../../src/desktops/x11/window-tree.js";
import recorded from "./window-tree-xfwm4.json" with { type: "json" };

function surfacesWith(title: string, change: Partial<XWindow>) {
  const windows = recorded.windows.map((each) => (each.title === title ? { ...each, ...change } : each));
  return sceneOfWindowTree({ ...recorded, windows }).surfaces;
}

test("helper windows are left out, shadows are outside bounds, and decorations inside", () => {
  expect(sceneOfWindowTree(recorded).surfaces).toMatchObject([
    { kind: "popup", bounds: { x: 501, y: 401, width: 102, height: 33 }, parent: "0x600007" },
    {
      id: "0x600007",
      focused: true,
      bounds: { x: 300, y: 200, width: 400, height: 347 },
      content: { x: 300, y: 200, width: 400, height: 347 },
      buffer: { x: 274, y: 177, width: 452, height: 399 },
    },
    {
      title: "plain",
      bounds: { x: 100, y: 100, width: 410, height: 334 },
      content: { x: 105, y: 129, width: 400, height: 300 },
      buffer: { x: 105, y: 129, width: 400, height: 300 },
    },
  ]);
});

test("a window with an empty input shape lets clicks through", () => {
  expect(surfacesWith("header", { shape: null }).map((each) => each.title)).not.toContain("header");
});

test("a dock is a panel, and so is the title bar of a rolled-up window", () => {
  expect(surfacesWith("plain", { types: ["DOCK"] })[2]).toMatchObject({ kind: "panel" });
  expect(surfacesWith("plain", { viewable: false }).slice(2)).toMatchObject([{ kind: "panel" }, { visible: false }]);
});

test("a full-screen window hides what is below it", () => {
  const surfaces = surfacesWith("header", { states: ["FULLSCREEN"], rect: recorded.monitors[0]!.bounds, shadow: [] });
  expect(surfaces.map((each) => each.visible)).toEqual([true, true, false]);
});
