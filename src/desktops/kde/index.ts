import { messageOf, TruepointError } from "../../contract/errors.js";
import type { Point } from "../../geometry/spaces.js";
import { untilAppsIdle } from "../apps/idle.js";
import { waylandClipboard } from "../clipboard/clipboard.js";
import type { Desktop, Scene } from "../desktop.js";
import { notFocused } from "../ipc/replies.js";
import { InputChooser } from "../seat/input-chooser.js";
import { fcitxComposes } from "../seat/input-method.js";
import { Logind } from "../seat/logind.js";
import { watchdog } from "../seat/watchdog.js";
import { LayerRing } from "../wayland/layer-ring.js";
import { readMonitors } from "../wayland/outputs.js";
import { watchCompositor, waylandPath } from "../wayland/socket.js";
import { untilFocused } from "../windows/await-focus.js";
import { captureArea, captureWindow } from "./capture.js";
import { ifAbsent, KwinConnection, screenSaver } from "./connection.js";
import { kernelDevices, mouseSettings, openEis } from "./input.js";
import { readLayout } from "./keyboard.js";
import { effectsOfInterest, sceneOfKwin } from "./scene.js";
import { kdeWindows } from "./windows.js";

const root = { path: "/KWin", interface: "org.kde.KWin" };

export function openKde(env: Record<string, string>): Desktop {
  const kwin = new KwinConnection(env);
  const socket = waylandPath(env);
  const compositor = watchCompositor(env);
  const logind = new Logind(env, async () => (await kwin.ask("scene", [])).outputs);

  let sentTo: Point<"layout"> | null = null;
  let known: { outputs: string; transforms: Map<string, number> } | undefined;
  async function scene(): Promise<Scene> {
    const [reported, showingDesktop] = await Promise.all([
      kwin.ask("scene", effectsOfInterest),
      kwin.property<boolean>(root, "showingDesktop"),
    ]);
    const outputs = JSON.stringify(reported.outputs);
    // A script is not told how a monitor is turned.
    if (known?.outputs !== outputs) {
      const monitors = await readMonitors(socket);
      known = { outputs, transforms: new Map(monitors.map(({ name, transform }) => [name, transform])) };
    }
    return sceneOfKwin(reported, { showingDesktop, transforms: known.transforms, sentTo });
  }

  /** A picture of the zoomed screen would show everything elsewhere than a click finds it. */
  async function requireUnzoomed(): Promise<void> {
    if ((await kwin.ask("running", ["zoom"])).length === 0) return;
    throw new TruepointError("unsupported", "KWin has zoomed the screen, so a picture would not match its points.", {
      fix: "Press `super+0` to end the zoom, or ask the person. Controls still work by name.",
    });
  }

  const input = new InputChooser(logind, {
    devices: async () => [...(await kernelDevices(kwin)).values()],
    pointer: () => kwin.ask("pointer"),
    hasBarriers: true,
    beforeMove: async (point) => void (sentTo = point),
    async primeWheel() {
      const device = await openEis(kwin);
      await device.primeWheel?.().finally(() => device.close());
    },
    layout: () => readLayout(kwin),
    mouseSettings: () => mouseSettings(kwin),
    appsReady: async () => untilAppsIdle(await scene()),
    // KWin releases a dead client's buttons, but ends that with no frame, which apps wait for.
    watchdog: watchdog(env),
    async openOwn(appsReady) {
      const device = await openEis(kwin);
      await appsReady();
      return device;
    },
  });

  return {
    kind: "kde",
    blindTo: [],
    cropsOversizedWindows: false,
    env,
    windows: kdeWindows(kwin),
    ended: compositor.ended,
    async version() {
      const [report] = await kwin.call<[string]>({ ...root, member: "supportInformation" });
      return /^KWin version: (\S+)/m.exec(report)?.[1] ?? null;
    },
    locked: async () => (await Promise.all([kwin.locked(), logind.requireInFront()]))[0],
    scene,
    capture: async (region) => (await Promise.all([captureArea(env, region), requireUnzoomed()]))[0],
    async captureWindow({ id, bounds }, { monitors }) {
      const { x = 0, y = 0 } = monitors[0]?.bounds ?? {};
      return { capture: await captureWindow(env, await kwin.ask("uuid", id), { x, y }), shows: bounds };
    },
    async focus(window, _point, { grab, showsWindows }) {
      if (showsWindows) throw notFocused(window.title, `${grab} holds all input until Escape is pressed`);
      await kwin.ask("focus", window.id).catch((error) => Promise.reject(notFocused(window.title, messageOf(error))));
      await untilFocused(window, scene);
    },
    input: (use) => input.choose(use),
    composing: () => fcitxComposes(env),
    clipboard: waylandClipboard(env),
    async resetIdleTimer() {
      await kwin.call({ ...screenSaver, member: "SimulateUserActivity" }).catch(ifAbsent(null));
    },
    // KWin takes a layer's namespace for its type, and would animate one of any other name like a new window.
    ring: new LayerRing(socket, "on-screen-display"),
    async close() {
      await input.close();
      await Promise.all([logind.close(), kwin.close()]);
      compositor.close();
    },
  };
}
