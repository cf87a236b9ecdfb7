// How a session without a screen is started. The lab starts its desktops the same way.
import { rmSync } from "node:fs";
import { readText } from "../../base/files.js";
import { parseVariables } from "../../base/processes.js";
import { shellWord } from "../../base/shell.js";
import type { Variables } from "../discovery/address.js";
import { pick } from "../discovery/session.js";
import type { Screen } from "./record.js";

export type Command = [program: string, args: string[], variables: Variables];

/** It prints its address, which has `guid=` in it, once it listens. */
export function sessionBusCommand(address: string): Command {
  return ["dbus-daemon", ["--session", "--nofork", "--print-address", `--address=${address}`], {}];
}

/** A wlroots compositor with these uses no screen, GPU or input device. */
export const headlessWlroots = { WLR_BACKENDS: "headless", WLR_RENDERER: "pixman", WLR_LIBINPUT_NO_DEVICES: "1" };

export const swaySession = { XDG_CURRENT_DESKTOP: "sway", XDG_SESSION_TYPE: "wayland" };

/** What sway tells only to the programs that it starts. */
export const swayDisplays = ["WAYLAND_DISPLAY", "SWAYSOCK", "DISPLAY"];

export function swayCommand(config: string, flags: readonly string[] = []): Command {
  // sway refuses to start where Nvidia's module is loaded, although it uses no GPU here.
  const anyGpu = "--unsupported-gpu";
  // Past its usual 200 ms, sway 1.10 centres a slow client's old buffer, and keeps that offset for the new one.
  const patience = ["-D", "txn-timeout=3000"];
  return ["sway", [anyGpu, ...flags, ...patience, "--config", config], headlessWlroots];
}

/** Xwayland is forced to stay: its exit, 10 s after its last client, is the suspect in a rare crash of sway 1.10. */
export function swayConfig({ width, height, scale }: Screen, hasXwayland: boolean, atStart: string): string {
  return `output HEADLESS-1 resolution ${width}x${height} scale ${scale} position 0 0
xwayland ${hasXwayland ? "force" : "disable"}
swaybg_command -
swaynag_command -
exec "${atStart}"
`;
}

/** For a compositor to run at its start: only its children are told the names of its sockets. */
export function reportCommand(file: string): string {
  const [partial, whole] = [`${file}.partial`, file].map(shellWord);
  return `env > ${partial} && mv ${partial} ${whole}`;
}

/** The named variables of the report, which is then removed. Null until it has been written. */
export function takeReport(file: string, names: readonly string[]): Variables | null {
  const text = readText(file);
  if (text === null) return null;
  rmSync(file);
  return pick(parseVariables(text.split("\n")), names);
}
