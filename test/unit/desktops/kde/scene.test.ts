import { expect, test } from "vitest";
import type { Scene } from "../../../../src/desktops/desktop.js";
import type { KwinScene, KwinWindow } from "../../../../src/desktops/kde/protocol.js";
import { sceneOfKwin } from "../../../../src/desktops/kde/scene.js";
import { Access, isPermitted } from "../../../../src/policy/access.js";
import type { Apps } from "../../../../src/policy/apps.js";
import { shellKindOf } from "../../../../src/targeting/binding/shell.js";
// What the script reported beside plasmashell 6.3, with one window of FeatherPad.
import recorded from "./plasma-6.3.json" with { type: "json" };

const { launcher, panelMenu, preview } = recorded as Record<string, KwinScene>;
const editor = preview.windows.find(({ app }) => app === "featherpad")!;

const sceneOf = (kwin: KwinScene, more = {}) =>
  sceneOfKwin(kwin, { showingDesktop: false, transforms: new Map(), sentTo: null, ...more });
const withWindows = (...windows: Partial<KwinWindow>[]): KwinScene => ({
  ...preview,
  windows: windows.map((window, index) => ({ ...editor, id: String(index), ...window })),
});
const kindsIn = ({ surfaces }: Scene) =>
  surfaces.map((each) => (each.kind === "panel" ? shellKindOf(each) : each.kind));

test("Plasma's launcher, panel and desktop are parts of the shell, and the panel is only what takes input", () => {
  const scene = sceneOf(launcher);
  expect(kindsIn(scene)).toEqual(["menu", "panel", "window", "desktop"]);
  expect(scene.grab).toBeNull();
  expect(scene.surfaces[1]).toMatchObject({ bounds: { y: 952, height: 48 }, content: { y: 944, height: 56 } });
  expect(scene.surfaces.filter(({ mayPassInput }) => mayPassInput)).toEqual([]);
});

test("a panel's menu holds the input, and a tooltip does not", () => {
  expect(sceneOf(panelMenu).grab).toBe("a menu of plasmashell");
  expect(sceneOf(preview).grab).toBeNull();
  const own = { shell: "InternalWindow", types: ["popupWindow"] };
  expect(sceneOf(withWindows({ ...own, frame: { ...editor.frame, height: 20 } })).grab).toBeNull();
  expect(sceneOf(withWindows(own))).toMatchObject({ grab: expect.stringContaining("switcher"), showsWindows: true });
});

test("the task manager's preview is off limits while any window is", () => {
  const access = new Access({}, { programsOf: () => [] } as unknown as Apps);
  const permitted = (app: string) => {
    const windows = preview.windows.map((window) => (window === editor ? { ...editor, app, away: true } : window));
    return isPermitted(access.vet(sceneOf({ ...preview, windows })).surfaces[0]);
  };
  expect([permitted("featherpad"), permitted("org.keepassxc.KeePassXC")]).toEqual([true, false]);
});

test("what takes no input is left out if it is a mark or a popup, and a larger layer is in doubt", () => {
  const none = { input: "none" } as const;
  const layer = { ...none, shell: "LayerShellV1Window" };
  const ring = { ...layer, frame: { x: 0, y: 0, width: 28, height: 28 } };
  const kwin = withWindows(ring, { ...none, types: ["popupWindow"] }, { types: ["dndIcon"] }, layer, none);
  expect(sceneOf(kwin).surfaces).toMatchObject([
    { id: "3", visible: true, mayPassInput: true },
    { id: "4", visible: true },
  ]);
  // The guard lets a layer of that kind pass, so a window is never one.
  expect(sceneOf(kwin).surfaces[1].mayPassInput).toBeUndefined();
  expect(sceneOf(kwin, { showingDesktop: true }).surfaces).toMatchObject([{ visible: false }, { visible: false }]);
});

test("a window behind a full-screen one is not visible, unless that one is on another desktop", () => {
  const full = { fullscreen: true, frame: preview.outputs[0].bounds };
  const visible = (kwin: KwinScene) => sceneOf(kwin).surfaces.flatMap(({ id, visible }) => (visible ? id : []));
  expect(visible(withWindows(full, {}))).toEqual(["0"]);
  expect(visible(withWindows({ ...full, away: true, input: "none" }, {}))).toEqual(["1"]);
});

test("an effect says what is moving, and the overview holds the input", () => {
  const moving = (effect: string) => sceneOf({ ...launcher, effects: [effect] }).surfaces.map(({ moving }) => moving);
  expect(moving("scale")).toEqual([false, false, true, false]);
  expect(moving("slidingpopups")).toEqual([true, true, false, true]);
  expect(sceneOf({ ...launcher, effects: ["overview"] })).toMatchObject({
    grab: "KWin's overview",
    showsWindows: true,
  });
});

test("the pointer is where it was sent for as long as KWin's rounded place agrees", () => {
  const sentTo = { x: 10.5, y: 20.5 };
  expect(sceneOf({ ...preview, pointer: { x: 11, y: 21 } }, { sentTo }).pointer).toEqual(sentTo);
  expect(sceneOf({ ...preview, pointer: { x: 12, y: 21 } }, { sentTo }).pointer).toEqual({ x: 12, y: 21 });
});
