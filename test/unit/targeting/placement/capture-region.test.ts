import { expect, test } from "vitest";
import { captureRegion } from "../../../../src/targeting/placement/capture-region.js";
import { SceneCache } from "../../../../src/targeting/scene-cache.js";

const sceneWith = (y: number) => ({
  monitors: [{ bounds: { x: 0, y: 0, width: 100, height: 100 } }],
  surfaces: [{ id: "1", kind: "window", content: { x: 0, y, width: 50, height: 50 } }],
  grab: null,
});

test.for([
  ["has not moved", 0, 0, true],
  ["has gained a title bar since the scene", 25, 0, false],
  ["has moved, but lies elsewhere", 25, 60, true],
] as const)("a picture when the window %s", async ([, y, x, used]) => {
  const gate = {
    scene: async () => sceneWith(y),
    captureToMeasure: async () => ({ width: 20, height: 20, channels: 3, data: Buffer.alloc(1200) }),
  };
  const cache = new SceneCache({ gate }, sceneWith(0));
  const picture = await captureRegion(cache, { x, y: 0, width: 20, height: 20 });
  expect([picture !== null, cache.outdated]).toEqual([used, !used]);
});
