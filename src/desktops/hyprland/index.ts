import { join } from "node:path";
import { openVirtualInput } from "../../input/wayland/virtual-input.js";
import { StationaryPointer } from "../../input/wayland/virtual-pointer.js";
import { untilAppsIdle } from "../apps/idle.js";
import { waylandClipboard } from "../clipboard/clipboard.js";
import { LayerRing } from "../wayland/layer-ring.js";
import type { Desktop, Scene } from "../desktop.js";
import { Grim } from "../wayland/grim.js";
import { InputChooser } from "../seat/input-chooser.js";
import { fcitxComposes } from "../seat/input-method.js";
import { watchCompositor, waylandPath } from "../wayland/socket.js";
import { Logind } from "../seat/logind.js";
import { watchdog } from "../seat/watchdog.js";
import { HyprlandEvents } from "./events.js";
import { focus, renewPointerFocus } from "./focus.js";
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
  const folder = join(env.XDG_RUNTIME_DIR ?? "", "hypr", env.HYPRLAND_INSTANCE_SIGNATURE ?? "");
  const ipc = new HyprlandIpc(folder);
  const compositor = watchCompositor(env);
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

  const grim = new Grim(env);
  const still = new StationaryPointer(waylandPath(env));
  const input = new InputChooser(logind, {
    async devices() {
      const { mice, keyboards } = (await ipc.ask("devices")).devices;
      return [...mice, ...keyboards].map((device) => device.name);
    },
    pointer: async () => (await ipc.ask("pointer")).pointer,
    endMotion: () => still.nudge(),
    primeWheel: () => still.primeWheel(),
    layout: () => uinputLayout(ipc, waylandPath(env)),
    async mouseSettings() {
      const { leftHanded, naturalScroll } = await ipc.ask("leftHanded", "naturalScroll");
      return { leftHanded: leftHanded === 1, naturalScroll: naturalScroll === 1 };
    },
    misleadsPointer: async () => ((await ipc.ask("warpsBack")).warpsBack ? warpsBack : null),
    appsReady: async () => untilAppsIdle(await scene()),
    beforeMove: (point) => renewPointerFocus(ipc, point),
    watchdog: watchdog(env),
    openOwn: (appsReady) => openVirtualInput(waylandPath(env), appsReady),
  });

  return {
    kind: "hyprland",
    blindTo: ["popup"],
    env,
    windows: hyprlandWindows(ipc),
    ended: compositor.ended,
    async version() {
      const { version, tag } = (await ipc.ask("version")).version;
      return version ?? tag;
    },
    async locked() {
      const [{ locked }] = await Promise.all([ipc.ask("locked"), logind.requireInFront()]);
      return locked.locked;
    },
    scene,
    capture: (region) => grim.capture(region),
    focus: (window, point) => focus(ipc, window, point, scene),
    input: (use) => input.choose(use),
    composing: () => fcitxComposes(env),
    clipboard: waylandClipboard(env),
    resetIdleTimer: () => still.nudge(),
    ring: new LayerRing(waylandPath(env)),
    async close() {
      grim.close();
      await input.close();
      await still.close();
      await logind.close();
      events.close();
      compositor.close();
    },
  };
}
