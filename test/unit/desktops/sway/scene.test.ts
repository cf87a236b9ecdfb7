import { expect, test } from "vitest";
import { sceneOfTree } from "../../../../src/desktops/sway/scene.js";
import { nodeSchema } from "../../../../src/desktops/sway/tree.js";
import recorded from "./tree-1.10.json" with { type: "json" };

const scene = sceneOfTree(nodeSchema.parse(recorded));
const window = (title: string) => scene.surfaces.find((each) => each.title === title);

test("monitors are in layout units, with Wayland's numbering of turns", () => {
  expect(scene.monitors).toEqual([
    { name: "HEADLESS-1", bounds: { x: 0, y: 0, width: 1280, height: 800 }, scale: 1.25, transform: 0 },
    { name: "HEADLESS-2", bounds: { x: -800, y: 0, width: 800, height: 1200 }, scale: 1, transform: 1 },
  ]);
});

test("bars come first, then floating windows, tiled ones, and those that do not show", () => {
  expect(scene.surfaces.map((each) => [each.title || each.app, each.visible])).toEqual([
    ["bar", true],
    ["bar", true],
    ["upper", true],
    ["lower", true],
    ["shown tab", true],
    ["hidden tab", false],
    ["scratch", false],
  ]);
});

test("gaps are not taken for bars", () => {
  expect(scene.surfaces[0]?.bounds).toEqual({ x: 0, y: 0, width: 1280, height: 30 });
});

test("bounds have the title bar and border, and content has neither", () => {
  expect(window("upper")).toMatchObject({
    bounds: { x: 300, y: 200, width: 420, height: 340 },
    content: { x: 302, y: 225, width: 416, height: 313 },
    protocol: "x11",
  });
  expect(window("shown tab")).toMatchObject({ bounds: { x: 10, y: 40 }, content: { x: 12, y: 65 } });
});

test("an overlay lies over each monitor, and may let clicks through", () => {
  const { surfaces } = sceneOfTree(nodeSchema.parse(recorded), ["wob"]);
  expect(surfaces).toMatchObject([
    ...scene.monitors.map(({ bounds }) => ({ kind: "panel", app: "wob", bounds, mayPassInput: true })),
    ...scene.surfaces,
  ]);
});
