import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { listFolder, readText } from "../../base/files.js";
import { variablesOf } from "../../base/processes.js";
import { markedBlock } from "../../installer/changes/block.js";
import { type Change, left } from "../../installer/changes/change.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";
import type { DesktopAddress } from "../discovery/address.js";
import { HyprlandIpc } from "./ipc.js";
import { bindingsInConfig, bindingsInReply, chordOf, freeChord, type Modifiers } from "./pause-key.js";

function socketFolder({ env }: DesktopAddress): string {
  return join(env.XDG_RUNTIME_DIR ?? "", "hypr", env.HYPRLAND_INSTANCE_SIGNATURE ?? "");
}

export function ipcOf(running: DesktopAddress): HyprlandIpc {
  return new HyprlandIpc(socketFolder(running));
}

/** `running` is null when setup runs outside Hyprland's session. */
export async function hyprlandStep(host: Host, running: DesktopAddress | null): Promise<Step> {
  const folder = join(host.config, "hypr");
  const [status = "", binds = ""] = running ? await ipcOf(running).batch(["j/status", "binds"]) : [];
  const named = running && namedConfig(running);
  const [lua, conf] = [join(folder, "hyprland.lua"), join(folder, "hyprland.conf")];
  // Hyprland prefers Lua when it starts. Just after Omarchy's upgrade to it, the old file is still the one in use.
  const oldSyntax = !existsSync(lua) || (running !== null && !/"configProvider":\s*"lua"/.test(status));
  const configs = (named ? [named] : oldSyntax ? [lua, conf] : [lua]).filter((path) => existsSync(path));

  const others = listFolder(folder).filter((name) => /\.(conf|lua)$/.test(name));
  const written = [...configs, ...others.map((name) => join(folder, name))].map(readText).join("\n");
  const chord = freeChord([...bindingsInReply(binds), ...bindingsInConfig(written)]);
  const changes = configs.map((path) => snippet(host, path, chord));
  if (configs.length === 0) changes.push(() => left(`There is no ${lua}. Start Hyprland once, and run setup again.`));
  else if (!chord)
    changes.push(() => left("Super+Escape is taken with every modifier. Bind `truepoint pause` yourself."));

  const key = chord ? `bind ${chordOf(chord)} to \`truepoint pause\`, ` : "";
  return {
    id: "hyprland",
    summary: `In Hyprland, ${key}allow grim to capture the screen, and set the accessibility variables`,
    changes,
    activate: async () => void (running && (await ipcOf(running).batch(["reload"]))),
    afterwards: `If Hyprland enforces permissions, log in again; until then it asks before a screenshot.${chord ? ` ${chordOf(chord)} pauses every agent${running ? " from now on" : ""}.` : ""}`,
  };
}

/** The file that Hyprland was told to use in place of the usual ones. */
function namedConfig(running: DesktopAddress): string | null {
  const pid = Number.parseInt(readText(join(socketFolder(running), "hyprland.lock")) ?? "");
  const argument = /\0(?:-c|--config)\0([^\0]+)/.exec(readText(`/proc/${pid}/cmdline`) ?? "")?.[1];
  const path = argument ?? variablesOf(pid, ["HYPRLAND_CONFIG"]).HYPRLAND_CONFIG;
  if (path === undefined) return null;
  return isAbsolute(path) ? path : join(variablesOf(pid, ["PWD"]).PWD ?? "/", path);
}

/** The lines go into the config itself: a sourced file would be missing on another machine that shares the dotfiles. */
function snippet(host: Host, config: string, chord: Modifiers | null): Change {
  const lua = config.endsWith(".lua");
  const [usual, separator] = lua ? ["SUPER + SHIFT", " + "] : ["SUPER SHIFT", " "];
  const lines = readFileSync(join(host.packageRoot, "hyprland", lua ? "truepoint.lua" : "truepoint.conf"), "utf8")
    .trimEnd()
    .split("\n")
    .flatMap((line) => (!line.includes(usual) ? line : chord ? line.replace(usual, chord.join(separator)) : []));
  return markedBlock(config, lua ? "--" : "#", lines);
}
