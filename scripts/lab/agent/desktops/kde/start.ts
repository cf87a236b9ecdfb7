import { mkdir, writeFile } from "node:fs/promises";
import {
  defaultMonitor,
  type Environment,
  inside,
  machineMonitor,
  type Monitor,
  type SessionOptions,
} from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import type { Desktop } from "../desktop.js";
import { adoptEnvironment, reportEnvironment } from "../wayland.js";
import { configure } from "./config.js";
import { configureOutputs, listScreens } from "./monitors.js";
import { type Evaluate, evaluator } from "./script.js";
import { arrange } from "./windows.js";

const hostFolder = "/tmp/lab-kwin";
const hostScreen = "3840x1600x24";
const screenshots = [
  `${inside.checkout}/scripts/lab/agent/desktops/kde/screenshots.py`,
  `${hostFolder}/Xvfb_screen0`,
  `${hostFolder}/monitors.json`,
];
const screenSaver = ["org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver"];

/** Through its wrapper, as Plasma starts it. */
async function startKwin(supervisor: Supervisor, backend: string[], env: Environment): Promise<Evaluate> {
  const args = [...backend, "--xwayland", "--no-kactivities", `sh -c '${reportEnvironment}'`];
  const kwin = supervisor.startVital("kwin_wayland_wrapper", args, { ...env, QT_FORCE_STDERR_LOGGING: "1" });
  await adoptEnvironment(supervisor, ["WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY"]);
  return evaluator(supervisor, kwin);
}

/** KWin in a container. Each monitor is a window of an Xvfb that nothing else uses, in a row from its left edge. */
export async function startKde(supervisor: Supervisor, options: SessionOptions): Promise<Desktop> {
  const { virtualMonitors = [defaultMonitor] } = options;
  await mkdir(hostFolder, { recursive: true });
  // Without a socket in /tmp/.X11-unix, it is no second desktop to the product.
  const flags = ["-nolisten", "unix", "-nocursor", "-noreset", "-s", "0", "-extension", "GLX", "-fbdir", hostFolder];
  const display = ":99";
  supervisor.startVital("Xvfb", [display, "-screen", "0", hostScreen, ...flags]);
  const onHost = (...command: string[]): Promise<string> => supervisor.run("env", `DISPLAY=${display}`, ...command);
  await configure(supervisor, options);
  // KWin 6.7 takes the stand-in's name even where it cannot capture.
  await supervisor.run("kwriteconfig6", "--file=kwinrc", "--group=Plugins", "--key=screenshotEnabled", "false");
  await supervisor.until("Xvfb", () => onHost("xdotool", "mousemove", "3839", "1599").then(() => true));

  const backend = [`--x11-display=${display}`, `--output-count=${virtualMonitors.length}`];
  const evaluate = await startKwin(supervisor, backend, { KWIN_COMPOSE: "Q", QT_QUICK_BACKEND: "software" });
  const names = virtualMonitors.map((_, index) => `X11-${index}`);
  const windows = (await onHost("xwininfo", "-root", "-children")).match(/0x\w+(?= "KDE Wayland)/g)?.sort() ?? [];

  let sizes = "";
  async function setMonitors(monitors: Monitor[]): Promise<void> {
    const leftOf = (index: number): number => monitors.slice(0, index).reduce((sum, { width }) => sum + width, 0);
    for (const [index, id] of windows.entries()) {
      const { width = 640, height = 480 } = monitors[index] ?? {};
      await onHost("xdotool", "windowsize", id, `${width}`, `${height}`, "windowmove", id, `${leftOf(index)}`, "0");
    }
    // KWin works out the room for windows anew when a scale changes, and not when its window is resized.
    const wanted = monitors.map(({ width, height }) => `${width}x${height}`).join();
    const rescaled = monitors.map(({ width, height, scale }) => ({ width, height, scale: scale === 1 ? 2 : 1 }));
    if (wanted !== sizes) await configureOutputs(supervisor, evaluate, names, rescaled);
    sizes = wanted;
    const placed = await configureOutputs(supervisor, evaluate, names, monitors);
    const shown = placed.map((monitor, index) => ({ ...monitor, left: leftOf(index) }));
    await writeFile(`${hostFolder}/monitors.json`, JSON.stringify(shown));
  }
  await setMonitors(virtualMonitors.slice(0, 1).map((size) => ({ ...size, scale: 1 })));
  const standIn = supervisor.start("python3", screenshots);
  await supervisor.until("the stand-in for KWin's screenshots", () => standIn.log.includes("ready"), standIn);

  const isLocked = async (): Promise<boolean> =>
    (await supervisor.run("busctl", "--user", "call", ...screenSaver, "GetActive")) === "b true";
  return {
    setMonitors,
    arrange: (title, arrangement) => arrange(supervisor, evaluate, title, arrangement),
    screenshot: async (path) => void (await supervisor.run("python3", ...screenshots, path)),
    async lock() {
      await supervisor.run("busctl", "--user", "call", ...screenSaver, "Lock");
      await supervisor.until("KWin to lock", isLocked);
    },
    async unlock() {
      await supervisor.until("KWin to unlock", async () => {
        await onHost("xdotool", "mousemove", "5", "5", "mousemove", "6", "6", "mousemove", "3839", "1599");
        return !(await isLocked());
      });
    },
  };
}

/** KWin on the virtual machine's seat, with OpenGL in software. There its screenshots and uinput are the real ones. */
export async function startKdeOnSeat(supervisor: Supervisor, options: SessionOptions): Promise<Desktop> {
  await configure(supervisor, options);
  const evaluate = await startKwin(supervisor, ["--drm"], { KWIN_COMPOSE: "O2" });
  const names = (await listScreens(evaluate)).map(({ name }) => name);
  const refuse = (): Promise<never> => Promise.reject(new Error("Use the kde desktop of the lab for this."));
  return {
    firstMonitor: machineMonitor,
    setMonitors: async (monitors) => void (await configureOutputs(supervisor, evaluate, names, monitors)),
    arrange: (title, arrangement) => arrange(supervisor, evaluate, title, arrangement),
    screenshot: refuse,
    lock: refuse,
    unlock: refuse,
  };
}
