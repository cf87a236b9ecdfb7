import { pollUntil, sleep } from "../../base/time.js";
import { Layout } from "../../input/layout.js";
import { seatKeymap } from "../../input/wayland/seat-keymap.js";
import { untilAppsIdle } from "../apps/idle.js";
import { untilFocused } from "../windows/await-focus.js";
import { cornerOf, ringLook } from "../cursor/ring.js";
import type { Desktop, Scene } from "../desktop.js";
import { InputChooser } from "../seat/input-chooser.js";
import { fcitxComposes } from "../seat/input-method.js";
import { watchCompositor, waylandPath } from "../wayland/socket.js";
import { Logind } from "../seat/logind.js";
import { notFocused } from "../ipc/replies.js";
import { shellClipboard } from "./clipboard.js";
import { openShellInput } from "./input.js";
import type { ExtensionConnection } from "./connection.js";
import { WindowOwners } from "./owners.js";
import { connectToExtension } from "./connect.js";
import { sceneOfShell } from "./scene.js";
import { type LogicalMonitor, ShellBus } from "./shell-bus.js";
import { gnomeWindows } from "./windows.js";

const overviewTimeoutMs = 3000;
/** A few frames: the shell asks the app to draw at the next of its own. */
const wakingMs = 60;

export function openGnome(env: Record<string, string>): Desktop {
  const shell = new ShellBus(env);
  const compositor = watchCompositor(env);
  const logind = new Logind(env, () => shell.monitors());
  const owners = new WindowOwners((busName) => shell.pidOf(busName));
  const connect = (): Promise<ExtensionConnection> => connectToExtension(env, shell);

  let shared: Promise<ExtensionConnection> | undefined;
  const connection = (): Promise<ExtensionConnection> =>
    (shared = shared?.then((open) => (open.closed ? connect() : open), connect) ?? connect());

  // Mutter lists every mode of every monitor with them, which is too much to read for each click.
  let logical: { serial: number; monitors: LogicalMonitor[] } | undefined;
  async function scene(): Promise<Scene> {
    const reported = await (await connection()).call("scene");
    const serial = reported.monitorsSerial;
    if (logical?.serial !== serial) logical = { serial, monitors: await shell.monitors() };
    return sceneOfShell(reported, logical.monitors, await owners.of(reported));
  }

  async function layout(): Promise<Layout> {
    const [keymap, locks] = await Promise.all([seatKeymap(waylandPath(env)), (await connection()).call("keyboard")]);
    return new Layout(keymap, locks);
  }

  const input = new InputChooser(logind, {
    devices: async () => (await connection()).call("devices"),
    pointer: async () => (await connection()).call("pointer"),
    hasBarriers: true,
    async primeWheel() {
      await (await connection()).call("primeWheel");
    },
    layout,
    mouseSettings: async () => (await connection()).call("mouse"),
    appsReady: async () => untilAppsIdle(await scene()),
    openOwn: async (appsReady) => openShellInput(await connect(), layout, appsReady),
  });

  const hideRing = async (): Promise<void> => void (await (await connection()).call("hideRing"));

  return {
    kind: "gnome",
    blindTo: [],
    cropsOversizedWindows: false,
    env,
    windows: gnomeWindows(connection),
    ended: compositor.ended,
    version: () => shell.version(),
    locked: async () => (await Promise.all([shell.shieldActive(), logind.requireInFront()]))[0],
    scene,
    async capture({ x, y, width, height }) {
      // A picture takes long, and would hold up the requests behind it.
      const own = await connect();
      return { png: await own.picture("capture", x, y, width, height).finally(() => own.close()) };
    },
    async captureWindow(window, seen) {
      const own = await connect();
      try {
        await own.call("wakeWindow", Number(window.id));
        await sleep(wakingMs);
        await untilAppsIdle({ ...seen, surfaces: [window] });
        return { capture: { png: await own.picture("captureWindow", Number(window.id)) }, shows: window.bounds };
      } finally {
        own.close();
      }
    },
    async focus(window) {
      if (!(await (await connection()).call("focus", Number(window.id))))
        throw notFocused(window.title, "it has closed");
      // A window counts as focused in the overview too.
      const leftOverview = async (): Promise<boolean> => !(await (await connection()).call("scene")).overview;
      if (!(await pollUntil(leftOverview, overviewTimeoutMs)))
        throw notFocused(window.title, "the overview stayed open");
      await untilFocused(window, scene);
    },
    input: (use) => input.choose(use),
    composing: async () => (await (await connection()).call("keyboard")).composing || fcitxComposes(env),
    clipboard: shellClipboard(connection),
    async resetIdleTimer() {
      await (await connection()).call("stir");
    },
    ring: {
      async show(point) {
        const { x, y } = cornerOf(point);
        await (await connection()).call("showRing", x, y, ringLook.size, ringLook.thickness, ringLook.colour);
      },
      hide: hideRing,
      close: hideRing,
    },
    async stopButton(signal) {
      const own = await connect();
      signal.addEventListener("abort", () => own.close());
      try {
        signal.throwIfAborted();
        await own.call("stopButton");
        await own.notice();
      } finally {
        own.close();
      }
    },
    async close() {
      await input.close();
      (await shared?.catch(() => undefined))?.close();
      await Promise.all([logind.close(), shell.close()]);
      compositor.close();
    },
  };
}
