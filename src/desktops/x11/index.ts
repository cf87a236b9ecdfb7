import { deviceNames } from "../../input/uinput/seat.js";
import { x11Clipboard } from "../clipboard/clipboard.js";
import type { Desktop, Scene } from "../desktop.js";
import { InputChooser } from "../seat/input-chooser.js";
import { fcitxComposes } from "../seat/input-method.js";
import { Logind } from "../seat/logind.js";
import { watchdog } from "../seat/watchdog.js";
import { untilFocused } from "../windows/await-focus.js";
import { captureWindow } from "./capture-window.js";
import { captureRoot } from "./capture.js";
import { unlessRefused, XConnection } from "./connection.js";
import { xwaylandRefusal } from "./detect.js";
import { GrabWatcher } from "./grab-watcher.js";
import { foreignGrab, looksLocked } from "./grabs.js";
import { layoutOf } from "./layout.js";
import { lockerWindowShows, ScreenSavers } from "./lockers.js";
import { readMonitors } from "./monitors.js";
import { numbers } from "./properties.js";
import { ShapedRing } from "./ring.js";
import { sceneOfWindowTree } from "./scene.js";
import { readWindowTree } from "./window-tree.js";
import { FROM_PAGER, x11Windows } from "./windows.js";
import { openXtest, pointerOf } from "./xtest.js";

const REVERT_TO_PARENT = 2;

export async function openX11(env: Record<string, string>): Promise<Desktop> {
  const x = await XConnection.open(env);
  if ((await x.ask("core", "QueryExtension", "XWAYLAND")).present) {
    x.close();
    throw xwaylandRefusal(env.DISPLAY);
  }
  const logind = new Logind(env, () => readMonitors(x));
  const windows = x11Windows(x);
  const savers = new ScreenSavers(env);
  const grabs = await GrabWatcher.start(x);
  async function scene(): Promise<Scene> {
    const listed = sceneOfWindowTree(await readWindowTree(x));
    // Last, so that it is as fresh as can be for the keys that follow.
    return { ...listed, grab: foreignGrab(await grabs.current(), listed) };
  }
  async function unknownLockerShows(): Promise<boolean> {
    const grab = await grabs.current();
    return grab !== null && looksLocked(grab, sceneOfWindowTree(await readWindowTree(x)));
  }
  const input = new InputChooser(logind, {
    async devices() {
      const devices = await unlessRefused(x.ask("xinput", "XIQueryDevice", 0));
      return devices?.filter((device) => device.enabled).map((device) => device.name) ?? [];
    },
    pointer: () => pointerOf(x),
    layout: () => layoutOf(x, env, deviceNames.keyboard),
    layoutIsGuessed: true,
    mouseSettings: async () => ({
      leftHanded: (await x.ask("core", "GetPointerMapping"))[0] === 3,
      naturalScroll: false,
    }),
    // Apps listen to the core pointer and keyboard, which are always there.
    appsReady: () => Promise.resolve(),
    watchdog: watchdog(env),
    openOwn: () => openXtest(x, env, grabs),
  });

  return {
    kind: "x11",
    blindTo: [],
    cropsOversizedWindows: false,
    env,
    windows,
    ended: x.ended,
    version: async () => `${x.display.vendor} ${x.display.release}`,
    async locked() {
      const [, ...signs] = await Promise.all([
        logind.requireInFront(),
        logind.lockedHint(),
        savers.anyActive(),
        lockerWindowShows(x),
        unknownLockerShows(),
      ]);
      return signs.includes(true);
    },
    scene,
    capture: (region, { monitors }) => captureRoot(x, region, monitors),
    captureWindow: (window, scene) => captureWindow(env, window, scene),
    async focus(window) {
      // Openbox only flashes a window that is on another workspace.
      if (!window.visible && window.workspace !== null) await windows.showWorkspace(window.workspace);
      await activate(x, Number(window.id));
      await untilFocused(window, scene);
    },
    input: (use) => input.choose(use),
    composing: () => fcitxComposes(env),
    clipboard: x11Clipboard(env),
    resetIdleTimer: () => x.tell("core", "ForceScreenSaver", false),
    ring: new ShapedRing(x),
    async close() {
      await input.close();
      await Promise.all([logind.close(), savers.close()]);
      x.close();
    },
  };
}

async function activate(x: XConnection, window: number): Promise<void> {
  if ((await numbers(x, x.root, "_NET_SUPPORTING_WM_CHECK")).length > 0) {
    return x.tell("core", "SendClientMessage", x.root, window, await x.atom("_NET_ACTIVE_WINDOW"), 32, [
      FROM_PAGER,
      0,
      0,
      0,
      0,
    ]);
  }
  await x.tell("core", "RaiseWindow", window);
  await x.tell("core", "SetInputFocus", window, REVERT_TO_PARENT);
}
