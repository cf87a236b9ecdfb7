import { expect, test } from "vitest";
import { transformOf } from "../../../../src/desktops/x11/monitors.js";

test("RandR's rotations and reflections become Wayland's transforms", () => {
  expect([1, 2, 4, 8, 1 | 16, 1 | 32, 1 | 16 | 32].map(transformOf)).toEqual([0, 1, 2, 3, 4, 6, 2]);
});
