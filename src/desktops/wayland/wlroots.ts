import { openVirtualInput } from "../../input/wayland/virtual-input.js";
import { StationaryPointer } from "../../input/wayland/virtual-pointer.js";
import { untilAppsIdle } from "../apps/idle.js";
import { waylandClipboard } from "../clipboard/clipboard.js";
import type { Desktop, Scene } from "../desktop.js";
import { InputChooser, type InputSources } from "../seat/input-chooser.js";
import { fcitxComposes } from "../seat/input-method.js";
import type { Logind } from "../seat/logind.js";
import { watchdog } from "../seat/watchdog.js";
import { Grim } from "./grim.js";
import { LayerRing } from "./layer-ring.js";
import { watchCompositor, waylandPath } from "./socket.js";

type Shared =
  "env" | "ended" | "scene" | "capture" | "input" | "composing" | "clipboard" | "resetIdleTimer" | "ring" | "close";

/** What only the compositor's own IPC can say of its input devices. */
type SeatFacts = Omit<InputSources, "primeWheel" | "appsReady" | "watchdog" | "openOwn">;

/**
 * The members of a desktop that wlroots' protocols provide: screen copy, virtual input, data control and layers. Other
 * compositors, such as Hyprland, speak them too. Its `close` also closes `logind`.
 */
export function wlrootsDesktop(
  env: Record<string, string>,
  logind: Logind,
  scene: () => Promise<Scene>,
  seatFacts: (pointer: StationaryPointer) => SeatFacts,
): Pick<Desktop, Shared> {
  const socket = waylandPath(env);
  const compositor = watchCompositor(env);
  const grim = new Grim(env);
  const pointer = new StationaryPointer(socket);
  const input = new InputChooser(logind, {
    ...seatFacts(pointer),
    primeWheel: () => pointer.primeWheel(),
    appsReady: async () => untilAppsIdle(await scene()),
    watchdog: watchdog(env),
    openOwn: (appsReady) => openVirtualInput(socket, appsReady),
  });
  return {
    env,
    ended: compositor.ended,
    scene,
    capture: (region) => grim.capture(region),
    input: (use) => input.choose(use),
    composing: () => fcitxComposes(env),
    clipboard: waylandClipboard(env),
    resetIdleTimer: () => pointer.nudge(),
    ring: new LayerRing(socket),
    async close() {
      grim.close();
      await input.close();
      await pointer.close();
      await logind.close();
      compositor.close();
    },
  };
}
