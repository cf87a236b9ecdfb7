import { expect, test } from "vitest";
import { HyprlandIpc, parseAnswers } from "../../../../src/desktops/hyprland/ipc.js";
import { durationsOf, Motion } from "../../../../src/desktops/hyprland/motion.js";
import { sceneOfAnswers, sceneQueries, type SceneAnswers } from "../../../../src/desktops/hyprland/scene.js";
import { listen, runtimeFolder } from "../sockets.js";
import recorded from "./replies-0.55.json" with { type: "json" };

const parts = sceneQueries.map((name) => JSON.stringify(recorded[name]));

function sceneWith(change: (answers: SceneAnswers) => void = () => {}) {
  const answers = parseAnswers(sceneQueries, parts);
  change(answers);
  return sceneOfAnswers(answers, () => undefined);
}

const client = (answers: SceneAnswers, title: string) => answers.clients.find((each) => each.title === title)!;
const shown = (change?: (answers: SceneAnswers) => void) =>
  sceneWith(change).surfaces.flatMap((each) => (each.visible ? [each.title || each.app] : []));

test("the bar is above the floating window, and that above the tiled one, in whatever order they are listed", () => {
  expect(shown()).toEqual(["waybar", "floating", "tiled"]);
  expect(shown((answers) => answers.clients.reverse())).toEqual(["waybar", "floating", "tiled"]);
  expect(sceneWith().surfaces[1]).toMatchObject({ content: { x: 100, y: 100 }, bounds: { x: 99, y: 99 } });
});

test("a full-screen window hides the bar, and floating windows that are not allowed over it", () => {
  const fullscreen = (allowedOverFullscreen: boolean) => (answers: SceneAnswers) => {
    client(answers, "tiled").fullscreen = 2;
    Object.assign(client(answers, "floating"), { allowedOverFullscreen });
  };
  expect(shown(fullscreen(false))).toEqual(["tiled"]);
  expect(shown(fullscreen(true))).toEqual(["floating", "tiled"]);
});

test("workspaces of releases after 0.56 have an address, and an id only if they are numbered", () => {
  const withSpecial = (open: boolean) => (answers: SceneAnswers) => {
    const [named, special] = [
      { address: "web", name: "web" },
      { address: "special:x", name: "special:x" },
    ];
    Object.assign(answers.monitors[0]!, {
      activeWorkspace: named,
      specialWorkspace: open ? special : { address: "", name: "" },
    });
    client(answers, "floating").workspace = named;
    client(answers, "tiled").workspace = special;
  };
  expect(shown(withSpecial(false))).toEqual(["waybar", "floating"]);
  expect(shown(withSpecial(true))).toEqual(["waybar", "tiled", "special:x", "floating"]);
});

test("a tiled window that has scrolled off its monitor is not visible", () => {
  expect(shown((answers) => (client(answers, "tiled").at = [1700, 0]))).toEqual(["waybar", "floating"]);
});

test("a full-screen window that has scrolled aside hides nothing", () => {
  const aside = (answers: SceneAnswers) => {
    Object.assign(client(answers, "tiled"), { fullscreen: 2, at: [-300, 0] });
    Object.assign(client(answers, "floating"), { allowedOverFullscreen: false });
  };
  expect(shown(aside)).toEqual(["waybar", "floating", "tiled"]);
});

test("a maximised window that goes full screen hides the bar", () => {
  const seen = (fullscreen: number) => shown((answers) => Object.assign(client(answers, "tiled"), { fullscreen }));
  expect(seen(3)).toEqual(seen(2));
  expect(seen(3)).not.toEqual(seen(1));
});

test("a spring lasts a second, whatever its speed", () => {
  const global = { name: "global", overridden: true, enabled: true, speed: 2, bezier: "spring:easy" };
  expect(durationsOf(parseAnswers(["animations"], [JSON.stringify([[global], []])]).animations).move).toBe(1000);
});

test("a keyboard without an active layout is read", () => {
  const names = ["name", "rules", "model", "layout", "variant", "options"].map((key) => `"${key}": "",`).join("");
  const reply = `{"mice": [], "keyboards": [{${names}\n\t"active_layout_index": none}]}`;
  expect(parseAnswers(["devices"], [reply]).devices.keyboards[0]?.active_layout_index).toBe(0);
});

test("layers that let clicks through, or have closed, are left out", () => {
  const bar = (answers: SceneAnswers) => Object.values(answers.layers)[0]!.levels[2]![0]!;
  expect(shown((answers) => (bar(answers).namespace = "omarchy-osd"))).toEqual(["floating", "tiled"]);
  expect(shown((answers) => (bar(answers).pid = -1))).toEqual(["floating", "tiled"]);
});

test("a title that is cut in the middle of a character is read", async () => {
  const folder = await runtimeFolder();
  const reply = Buffer.from(parts.join("\n\n\n").replaceAll('"tiled"', '"tiled\xe2\x82"'), "latin1");
  await listen(`${folder}/.socket.sock`, (socket) => socket.once("data", () => socket.end(reply)));
  const scene = sceneOfAnswers(await new HyprlandIpc(folder).ask(...sceneQueries), () => undefined);
  expect(scene.surfaces[2]?.title).toBe("tiled\ufffd");
});

test("windows are moving for as long as the animation that an event, or a change of place, has started", () => {
  const durations = durationsOf(parseAnswers(["animations"], [JSON.stringify(recorded.animations)]).animations);
  expect(durations.move).toBe(800);
  const motion = new Motion();
  const moving = (now: number, scene = sceneWith()) => motion.mark(scene, durations, now).surfaces[1]?.moving;
  motion.onEvent("windowtitle", 0);
  expect(moving(1)).toBe(false);
  motion.onEvent("closewindow", 100);
  expect([moving(899), moving(900)]).toEqual([true, false]);
  expect(
    moving(
      1000,
      sceneWith((answers) => (client(answers, "floating").at = [0, 0])),
    ),
  ).toBe(true);
});
