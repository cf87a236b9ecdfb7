import { defaultMonitor } from "../../../protocol.js";
import type { Program } from "../../processes.js";
import type { Supervisor } from "../../supervisor.js";
import type { Desktop } from "../desktop.js";
import { largestScreen, setMonitors } from "./monitors.js";
import { arrange } from "./windows.js";

function i3lock(supervisor: Supervisor): Pick<Desktop, "lock" | "unlock"> {
  let locker: Program | undefined;
  const covered = async (): Promise<boolean> => {
    const id = /(0x\w+) "i3lock"/.exec(await supervisor.run("xwininfo", "-root", "-children"))?.[1];
    return id !== undefined && (await supervisor.run("xwininfo", "-id", id)).includes("IsViewable");
  };
  return {
    async lock() {
      locker ??= supervisor.start("i3lock", ["--nofork", "--color", "203040"]);
      await supervisor.until("i3lock to cover the screen", covered, locker);
    },
    async unlock() {
      await locker?.stop();
      locker = undefined;
      await supervisor.until("i3lock to go", async () => !(await covered()));
    },
  };
}

export async function startX11(supervisor: Supervisor, composited: boolean): Promise<Desktop> {
  const screen = ["-screen", "0", `${largestScreen.width}x${largestScreen.height}x24`, "-dpi", "96"];
  const server = supervisor.startVital("Xvfb", [
    "-displayfd",
    "1",
    "-noreset",
    "-s",
    "0",
    "-extension",
    "GLX",
    ...screen,
  ]);
  const display = await supervisor.until("Xvfb to name its display", () => /^\d+$/m.exec(server.log)?.[0]);
  Object.assign(process.env, {
    DISPLAY: `:${display}`,
    XDG_SESSION_TYPE: "x11",
    XDG_CURRENT_DESKTOP: composited ? "XFCE" : "Openbox",
  });
  await setMonitors(supervisor, [defaultMonitor]);

  if (composited) supervisor.startVital("xfwm4", ["--compositor=on", "--vblank=off", "--sm-client-disable"]);
  else supervisor.startVital("openbox", ["--sm-disable"]);
  await supervisor.until("the window manager", async () =>
    (await supervisor.run("xprop", "-root", "_NET_WORKAREA")).includes("="),
  );
  return {
    setMonitors: (monitors) => setMonitors(supervisor, monitors),
    arrange: (title, arrangement) => arrange(supervisor, title, arrangement),
    screenshot: async (path) => void (await supervisor.run("scrot", "--overwrite", path)),
    ...i3lock(supervisor),
  };
}
