import { inside, type SessionOptions } from "../../../protocol.js";
import type { PlacedMonitor } from "../desktop.js";
import { reportEnvironment } from "../wayland.js";

export type Syntax = NonNullable<SessionOptions["config"]>;

export const configFolder = `${inside.home}/.config/hypr`;

const options: Record<string, boolean> = {
  "animations:enabled": false,
  "decoration:blur:enabled": false,
  "decoration:shadow:enabled": false,
  // It is drawn in software here, and would be in every screenshot.
  "cursor:invisible": true,
  "debug:disable_scale_checks": true,
  "ecosystem:no_donation_nag": true,
  "ecosystem:no_update_news": true,
  "misc:disable_autoreload": true,
  "misc:disable_hyprland_guiutils_check": true,
  "misc:disable_hyprland_logo": true,
  "misc:disable_splash_rendering": true,
  "misc:disable_watchdog_warning": true,
  "misc:enable_anr_dialog": false,
  // Its shaders are slow under emulation.
  "render:cm_enabled": false,
  "xwayland:force_zero_scaling": true,
};

export function configPath(name: "hyprland" | "monitors", syntax: Syntax): string {
  return `${configFolder}/${name}.${syntax === "lua" ? "lua" : "conf"}`;
}

export function mainConfig(syntax: Syntax): string {
  const entries = Object.entries(options);
  const monitors = configPath("monitors", syntax);
  const table = (name: string, value: boolean): string =>
    name.split(":").reduceRight((inner, key) => `{ ${key} = ${inner} }`, String(value));
  const lines =
    syntax === "lua"
      ? [
          ...entries.map(([name, value]) => `hl.config(${table(name, value)})`),
          `dofile("${monitors}")`,
          `hl.on("hyprland.start", function() hl.exec_cmd("${reportEnvironment}") end)`,
        ]
      : [
          ...entries.map(([name, value]) => `${name} = ${value}`),
          `source = ${monitors}`,
          `exec-once = ${reportEnvironment}`,
        ];
  return `${lines.join("\n")}\n`;
}

/** The first is the virtual machine's display, and the others are headless. */
export function outputName(index: number): string {
  return index === 0 ? "Virtual-1" : `LAB-${index + 1}`;
}

export function monitorsConfig(monitors: PlacedMonitor[], syntax: Syntax): string {
  const lines = monitors.map(({ width, height, scale, x, y, transform }, index) => {
    const [name, mode, position] = [outputName(index), `${width}x${height}@60`, `${x}x${y}`];
    return syntax === "lua"
      ? `hl.monitor({ output = "${name}", mode = "${mode}", position = "${position}", scale = ${scale}, transform = ${transform} })`
      : `monitor = ${name}, ${mode}, ${position}, ${scale}, transform, ${transform}`;
  });
  return `${lines.join("\n")}\n`;
}
