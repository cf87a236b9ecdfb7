import { intersect } from "../../geometry/rect.js";
import type { Desktop, Scene } from "../desktop.js";
import { Logind } from "../seat/logind.js";
import { waylandPath } from "../wayland/socket.js";
import { captureToplevel } from "../wayland/toplevel-capture.js";
import { wlrootsDesktop } from "../wayland/wlroots.js";
import { noOwnPicture } from "../windows/no-picture.js";
import { HyprlandEvents } from "./events.js";
import { focus, renewPointerFocus } from "./focus.js";
import { instanceFolder } from "./instance.js";
import { HyprlandIpc } from "./ipc.js";
import { uinputLayout } from "./layout.js";
import { durationsOf, Motion } from "./motion.js";
import { SceneReader } from "./scene-reader.js";
import { hyprlandWindows } from "./windows.js";

const warpsBack = {
  reason: "Hyprland would move the pointer back to the mouse before a uinput press.",
  fix: "Turn cursor:warp_back_after_non_mouse_input off.",
};

export function openHyprland(env: Record<string, string>): Desktop {
  const folder = instanceFolder(env);
  const ipc = new HyprlandIpc(folder);
  const logind = new Logind(env, async () => (await ipc.ask("monitors")).monitors);
  const reader = new SceneReader(ipc);
  const motion = new Motion();
  const events = new HyprlandEvents(folder, (name) => motion.onEvent(name, performance.now()));
  events.listen();

  async function scene(): Promise<Scene> {
    events.listen();
    const { scene: targets, answers } = await reader.read();
    if (!answers.animated) return targets;
    return motion.mark(targets, durationsOf((await ipc.ask("animations")).animations), performance.now());
  }

  const shared = wlrootsDesktop(env, logind, scene, (pointer) => ({
    async devices() {
      const { mice, keyboards } = (await ipc.ask("devices")).devices;
      return [...mice, ...keyboards].map((device) => device.name);
    },
    pointer: async () => (await ipc.ask("pointer")).pointer,
    endMotion: () => pointer.nudge(),
    layout: () => uinputLayout(ipc, waylandPath(env)),
    async mouseSettings() {
      const { leftHanded, naturalScroll } = await ipc.ask("leftHanded", "naturalScroll");
      return { leftHanded: leftHanded === 1, naturalScroll: naturalScroll === 1 };
    },
    misleadsPointer: async () => ((await ipc.ask("warpsBack")).warpsBack ? warpsBack : null),
    beforeMove: (point) => renewPointerFocus(ipc, point),
  }));

  return {
    ...shared,
    kind: "hyprland",
    blindTo: ["popup"],
    cropsOversizedWindows: false,
    windows: hyprlandWindows(ipc),
    async version() {
      const { version, tag } = (await ipc.ask("version")).version;
      return version ?? tag;
    },
    async locked() {
      const [{ locked }] = await Promise.all([ipc.ask("locked"), logind.requireInFront()]);
      return locked.locked;
    },
    async captureWindow(window, seen) {
      const { stableId } = (await ipc.ask("clients")).clients.find(({ address }) => address === window.id) ?? {};
      if (stableId === undefined) throw noOwnPicture(window, "that takes Hyprland 0.54 or later");
      if (!seen.monitors.some(({ bounds }) => intersect(bounds, window.content)))
        throw noOwnPicture(window, "Hyprland draws no window that lies beyond the monitors");
      return captureToplevel(waylandPath(env), stableId, window, seen);
    },
    focus: (window, point) => focus(ipc, window, point, scene),
    async close() {
      await shared.close();
      events.close();
    },
  };
}
