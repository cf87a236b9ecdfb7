import { expect, test } from "vitest";
import type { ShellWindow } from "../../../../src/desktops/gnome/protocol.js";
import { sceneOfShell } from "../../../../src/desktops/gnome/scene.js";
import recorded from "./scene-48.json" with { type: "json" };

function surfacesWith(title: string, change: Partial<ShellWindow>) {
  const windows = recorded.windows.map((each) => (each.title === title ? { ...each, ...change } : each));
  return sceneOfShell({ ...recorded, windows }, [], new Map()).surfaces;
}

test("the top bar is above a Wayland menu, and the shell's title bar is not part of an X11 app's buffer", () => {
  const client = { x: 100, y: 137, width: 400, height: 300 };
  expect(sceneOfShell(recorded, [], new Map()).surfaces).toMatchObject([
    { kind: "panel", app: "panel" },
    { kind: "popup", parent: "2063964556" },
    { id: "2063964556", content: { x: 300, y: 200 }, buffer: { x: 274, y: 177 }, workspace: "1" },
    { bounds: { x: 100, y: 100 }, content: client, buffer: client, protocol: "x11" },
  ]);
});

test("an X11 menu is above the top bar", () => {
  expect(surfacesWith("", { overChrome: true })[0]).toMatchObject({ kind: "popup" });
});

test("an attached dialog is modal, and another Wayland dialog may be", () => {
  expect(surfacesWith("header", { parent: 1, attached: true })[2]).toMatchObject({ modal: true });
  expect(surfacesWith("header", { parent: 1 })[2]).toMatchObject({ modal: null });
});

test("a full-screen window hides what is below it", () => {
  const surfaces = surfacesWith("header", { fullscreen: true, frame: recorded.monitors[0] });
  expect(surfaces.filter((each) => !each.visible)).toMatchObject([{ title: "plain" }]);
});

test("in the overview, windows are not where they say", () => {
  const scene = sceneOfShell({ ...recorded, overview: true }, [], new Map());
  expect(scene.grab).toMatch(/overview/);
  expect(scene.surfaces.at(-1)).toMatchObject({ moving: true });
});
