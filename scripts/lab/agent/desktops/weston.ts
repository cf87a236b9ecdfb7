import { existsSync } from "node:fs";
import { defaultMonitor } from "../../protocol.js";
import type { Supervisor } from "../supervisor.js";
import type { Desktop } from "./desktop.js";

const display = "wayland-1";
const refuse = (): Promise<never> => Promise.reject(new Error("Weston in the lab only runs apps."));

export async function startWeston(supervisor: Supervisor): Promise<Desktop> {
  const { width, height } = defaultMonitor;
  const flags = ["--backend=headless", "--renderer=pixman", "--idle-time=0", `--socket=${display}`];
  supervisor.startVital("weston", [...flags, `--width=${width}`, `--height=${height}`]);
  await supervisor.until("Weston's socket", () => existsSync(`${process.env.XDG_RUNTIME_DIR}/${display}`));
  Object.assign(process.env, { WAYLAND_DISPLAY: display, XDG_SESSION_TYPE: "wayland" });
  return { setMonitors: refuse, arrange: refuse, lock: refuse, unlock: refuse, screenshot: refuse };
}
