import { pollUntil } from "../../base/time.js";
import { Layout } from "../../input/layout.js";
import { seatKeymap } from "../../input/wayland/seat-keymap.js";
import { untilAppsIdle } from "../apps-idle.js";
import { untilFocused } from "../await-focus.js";
import { cornerOf, ringLook } from "../cursor/ring.js";
import type { Desktop, Scene } from "../desktop.js";
import { InputChooser } from "../input-chooser.js";
import { fcitxComposes } from "../input-method.js";
import { holdLifeline, waylandPath } from "../lifeline.js";
import { Logind } from "../logind.js";
import { notFocused } from "../replies.js";
import { shellClipboard } from "./clipboard.js";
import { openShellInput } from "./input.js";
import type { Link } from "./link.js";
import { WindowOwners } from "./owners.js";
import { reachExtension } from "./reach.js";
import { sceneOfShell } from "./scene.js";
import { type LogicalMonitor, ShellBus } from "./shell-bus.js";
import { gnomeWindows } from "./windows.js";

const overviewTimeoutMs = 3000;

export function openGnome(env: Record<string, string>): Desktop {
  const shell = new ShellBus(env);
  const lifeline = holdLifeline(env);
  const logind = new Logind(env, () => shell.monitors());
  const owners = new WindowOwners((busName) => shell.pidOf(busName));
  const reach = (): Promise<Link> => reachExtension(env, shell);

  let shared: Promise<Link> | undefined;
  const link = (): Promise<Link> => (shared = shared?.then((open) => (open.closed ? reach() : open), reach) ?? reach());

  // Mutter lists every mode of every monitor with them, which is too much to read for each click.
  let logical: { serial: number; monitors: LogicalMonitor[] } | undefined;
  async function scene(): Promise<Scene> {
    const reported = await (await link()).call("scene");
    const serial = reported.monitorsSerial;
    if (logical?.serial !== serial) logical = { serial, monitors: await shell.monitors() };
    return sceneOfShell(reported, logical.monitors, await owners.of(reported));
  }

  async function layout(): Promise<Layout> {
    const [keymap, locks] = await Promise.all([seatKeymap(waylandPath(env)), (await link()).call("keyboard")]);
    return new Layout(keymap, locks);
  }

  const input = new InputChooser(logind, {
    devices: async () => (await link()).call("devices"),
    pointer: async () => (await link()).call("pointer"),
    hasBarriers: true,
    async primeWheel() {
      await (await link()).call("primeWheel");
    },
    layout,
    mouseSettings: async () => (await link()).call("mouse"),
    appsReady: async () => untilAppsIdle(await scene()),
    openOwn: async (appsReady) => openShellInput(await reach(), layout, appsReady),
  });

  const hideRing = async (): Promise<void> => void (await (await link()).call("hideRing"));

  return {
    kind: "gnome",
    blindTo: [],
    env,
    windows: gnomeWindows(link),
    ended: lifeline.ended,
    version: () => shell.version(),
    locked: async () => (await Promise.all([shell.shieldActive(), logind.requireInFront()]))[0],
    scene,
    async capture({ x, y, width, height }) {
      // A picture takes long, and would hold up the requests behind it.
      const own = await reach();
      return { png: await own.capture(x, y, width, height).finally(() => own.close()) };
    },
    async focus(window) {
      if (!(await (await link()).call("focus", Number(window.id)))) throw notFocused(window.title, "it has closed");
      // A window counts as focused in the overview too.
      const leftOverview = async (): Promise<boolean> => !(await (await link()).call("scene")).overview;
      if (!(await pollUntil(leftOverview, overviewTimeoutMs)))
        throw notFocused(window.title, "the overview stayed open");
      await untilFocused(window, scene);
    },
    input: (use) => input.choose(use),
    composing: async () => (await (await link()).call("keyboard")).composing || fcitxComposes(env),
    clipboard: shellClipboard(link),
    async stir() {
      await (await link()).call("stir");
    },
    ring: {
      async show(point) {
        const { x, y } = cornerOf(point);
        await (await link()).call("showRing", x, y, ringLook.size, ringLook.thickness, ringLook.colour);
      },
      hide: hideRing,
      close: hideRing,
    },
    async stopButton(signal) {
      const own = await reach();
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
      lifeline.close();
    },
  };
}
