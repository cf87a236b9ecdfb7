import { expect, test } from "vitest";
import { withTextsCut } from "../../../../src/operations/targets/describe.js";
import { placeOf, viewOf } from "../../../../src/operations/targets/views.js";
import { rect, surface } from "../../targeting/surface.js";

const monitor = (name: string, bounds: ReturnType<typeof rect>, scale = 1) => ({ name, bounds, scale, transform: 0 });
const scene = {
  monitors: [monitor("left", rect(-800, -100, 800, 1200)), monitor("main", rect(100, 0, 1600, 900), 1.5)],
  surfaces: [surface("1"), surface("2", { visible: false })],
  pointer: null,
  grab: null,
};
const failure = (kind: string) => expect.objectContaining({ kind });

test("the default view spans all monitors, and a point in the gap or beyond is off screen", () => {
  const view = viewOf(scene, {}, false);
  expect(view.size).toEqual({ width: 2500, height: 1200 });
  expect(placeOf(scene, view, { x: 0, y: 0 })).toEqual({ x: -799.5, y: -99.5 });
  expect(() => placeOf(scene, view, { x: 850, y: 500 })).toThrow("between the monitors");
  expect(() => placeOf(scene, view, { x: 2500, y: 500 })).toThrow(failure("off_screen"));
});

test("a token gives its view again until a monitor or its window changes, and then only a screenshot renews it", () => {
  const view = viewOf(scene, { cropWindow: "1", fit: "210x210" }, false);
  expect(viewOf(scene, { view: view.token }, false)).toEqual(view);
  const moved = { ...scene, surfaces: [surface("1", { bounds: rect(150, 100, 420, 300) })] };
  const rescaled = { ...scene, monitors: [scene.monitors[0], { ...scene.monitors[1], scale: 2 }] };
  for (const changed of [moved, rescaled, { ...scene, surfaces: [] }]) {
    expect(() => viewOf(changed, { view: view.token }, false)).toThrow(failure("stale_view"));
  }
  expect(viewOf(moved, { view: view.token }, true)).toMatchObject({ region: { x: 150 }, size: view.size });
});

test.for([
  [{ cropWindow: "2" }, "off_screen"],
  [{ cropWindow: "3" }, "no_match"],
  [{ monitor: "right" }, "invalid_arguments"],
  [{ view: "nonsense" }, "invalid_arguments"],
] as const)("%j is refused as %s", ([options, kind]) => {
  expect(() => viewOf(scene, options, false)).toThrow(failure(kind));
});

test("texts are cut at 1024 bytes between characters, and named", () => {
  const result = withTextsCut<{ name: string; role: string; cut?: string[] }>({
    name: `a${"🙂".repeat(300)}`,
    role: "label",
  });
  expect(result).toEqual({ name: `a${"🙂".repeat(255)}`, role: "label", cut: ["name"] });
});
