import { headlessWlroots } from "../../../../src/desktops/own/headless.js";
import { defaultMonitor, inside, type Monitor } from "../../protocol.js";
import { type Supervisor, writeFileDeep } from "../supervisor.js";
import { type Desktop, placeMonitors } from "./desktop.js";
import { adoptEnvironment, reportEnvironment, swaylock } from "./wayland.js";

const transforms = ["normal", "90", "180", "270", "flipped", "flipped-90", "flipped-180", "flipped-270"];
const outputs = ["HEADLESS-1", "HEADLESS-2"];

/** wlr-randr returns once the compositor has applied the change. */
async function setMonitors(supervisor: Supervisor, monitors: Monitor[]): Promise<void> {
  if (monitors.length > outputs.length) throw new Error(`labwc in the lab has at most ${outputs.length} monitors.`);
  const placed = placeMonitors(monitors);
  const settings = outputs.flatMap((name, index) => {
    const monitor = placed[index];
    if (!monitor) return ["--output", name, "--off"];
    const { width, height, scale, x, y, transform } = monitor;
    const mode = ["--custom-mode", `${width}x${height}`, "--scale", `${scale}`];
    return ["--output", name, "--on", ...mode, "--pos", `${x},${y}`, "--transform", transforms[transform] ?? "normal"];
  });
  await supervisor.run("wlr-randr", ...settings);
}

export async function startLabwc(supervisor: Supervisor): Promise<Desktop> {
  const folder = `${inside.home}/.config/labwc`;
  await writeFileDeep(`${folder}/autostart`, `${reportEnvironment}\n`);
  Object.assign(process.env, { XDG_CURRENT_DESKTOP: "labwc", XDG_SESSION_TYPE: "wayland" });
  const env = { ...headlessWlroots, WLR_HEADLESS_OUTPUTS: `${outputs.length}` };
  supervisor.startVital("labwc", ["--config-dir", folder], env);
  await adoptEnvironment(supervisor, ["WAYLAND_DISPLAY", "DISPLAY"]);
  await setMonitors(supervisor, [defaultMonitor]);
  return {
    setMonitors: (monitors) => setMonitors(supervisor, monitors),
    arrange: () => Promise.reject(new Error("labwc cannot be told where to put a window.")),
    screenshot: async (file) => void (await supervisor.run("grim", "-l", "1", file)),
    ...swaylock(supervisor),
  };
}
