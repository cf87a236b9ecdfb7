import { expect, test } from "vitest";
import type { Scene, Surface } from "../../../../src/desktops/desktop.js";
import { foreignGrab, looksLocked } from "../../../../src/desktops/x11/grabs.js";
import { sceneOfWindowTree } from "../../../../src/desktops/x11/scene.js";
import recorded from "./window-tree-xfwm4.json" with { type: "json" };

const base = sceneOfWindowTree(recorded);
const [menu, window] = base.surfaces as Surface[];
const pids = { editor: 1, files: 2, launcher: 3 };
type App = keyof typeof pids;

/** The editor has the focus. */
function scene(popupOf: App | null, bounds = menu.bounds): Scene {
  const windows = (["editor", "files"] as const).map((app) => ({
    ...window,
    app,
    pid: pids[app],
    focused: app === "editor",
  }));
  return {
    ...base,
    surfaces: [...(popupOf ? [{ ...menu, app: popupOf, pid: pids[popupOf], bounds }] : []), ...windows],
  };
}
const by = (holder: App | null) => ({ holder: holder && pids[holder], byHeldKey: false });

test.each<[App | null, App | null, unknown]>([
  ["editor", null, null],
  ["editor", "editor", null],
  ["files", "files", null],
  ["files", null, "files"],
  ["files", "editor", "files"],
  ["launcher", "launcher", "launcher"],
  [null, null, expect.any(String)],
  [null, "editor", null],
])("a grab by %s, with a popup of %s", (holder, popupOf, expected) => {
  expect(foreignGrab(by(holder), scene(popupOf))).toEqual(expected);
});

test("only another process's cover of a whole monitor is a locker", () => {
  const whole = base.monitors[0].bounds;
  expect(looksLocked(by("launcher"), scene("launcher", whole))).toBe(true);
  expect(looksLocked(by(null), scene("launcher", whole))).toBe(true);
  expect(looksLocked(by("launcher"), scene("launcher"))).toBe(false);
  expect(looksLocked(by("editor"), scene("editor", whole))).toBe(false);
  expect(looksLocked(by("editor"), scene("launcher", whole))).toBe(false);
});
