// The profile `omarchy`: what Omarchy 4 adds to Hyprland that matters to truepoint. It is modelled on a reading of
// Omarchy's source, and has none of its code.
import { chmod } from "node:fs/promises";
import { omarchyFiles, omarchyFolder } from "../../../omarchy-files.js";
import { type Supervisor, writeFileDeep } from "../../supervisor.js";
import { ask } from "./socket.js";

/** Omarchy lets Hyprland choose, which on many laptops gives a fraction. */
export const omarchyScale = 1.25;

/** It comes after the lab's own options, and overrides them. */
export const omarchyConfig = `
hl.config({ animations = { enabled = true }, general = { gaps_in = 5, gaps_out = 10, border_size = 2 } })
hl.config({ input = { follow_mouse = 1, kb_options = "compose:caps" }, misc = { focus_on_activate = true } })
hl.curve("slowing", { type = "bezier", points = { { 0.2, 1 }, { 0.3, 1 } } })
hl.animation({ leaf = "windows", enabled = true, speed = 4, bezier = "slowing", style = "popin 87%" })
hl.animation({ leaf = "layers", enabled = true, speed = 4, bezier = "slowing", style = "fade" })
hl.animation({ leaf = "workspaces", enabled = false })
hl.window_rule({ match = { class = ".*" }, opacity = "0.985 0.96", suppress_event = "maximize" })
hl.window_rule({ match = { class = "TUI.float|org.omarchy.terminal" }, float = true, center = true })
hl.window_rule({ match = { class = "org.omarchy.screensaver" }, float = true, fullscreen = true })
`;

/** Before Hyprland starts, so that it has the variables too. */
export async function installOmarchy(): Promise<void> {
  for (const [path, text] of Object.entries(omarchyFiles)) {
    await writeFileDeep(path, text);
    if (text.startsWith("#!")) await chmod(path, 0o755);
  }
  Object.assign(process.env, {
    PATH: `${omarchyFolder}/bin:${process.env.PATH}`,
    XDG_DATA_DIRS: `${omarchyFolder}/share:/usr/share`,
    // Whatever the monitor's scale is.
    GDK_SCALE: "2",
  });
}

export async function startOmarchyShell(supervisor: Supervisor): Promise<void> {
  const env = { QT_QPA_PLATFORM: "wayland", QT_QUICK_BACKEND: "software" };
  supervisor.startVital("quickshell", ["--path", `${omarchyFolder}/shell.qml`], env);
  await supervisor.until("Quickshell's layers", async () => {
    const layers = JSON.stringify(await ask("layers"));
    return layers.includes("omarchy-bar") && layers.includes("omarchy-notifications");
  });
}
