import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { listFolder, readText } from "../../base/files.js";
import { variablesOf } from "../../base/processes.js";
import { markedBlock } from "../../installer/changes/block.js";
import { type Change, left } from "../../installer/changes/change.js";
import { attempt, warn } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";
import type { DesktopSetup } from "../backend.js";
import type { DesktopAddress } from "../discovery/address.js";
import { checkLayers, checkPauseKey } from "./checks.js";
import { usesLua } from "./dispatch.js";
import { instanceFolder } from "./instance.js";
import { HyprlandIpc } from "./ipc.js";
import { bindingsInConfig, bindingsInReply, chordOf, freeChord, type Modifiers } from "./pause-key.js";

export const hyprlandSetup: DesktopSetup = {
  isInstalled: (host) => existsSync(join(host.config, "hypr")),
  steps: async (host, running) => [await configStep(host, running)],
  afterUninstall: reload,
  async checks(running) {
    const ipc = ipcOf(running);
    return [
      await attempt("layers", async () => checkLayers(await ipc.ask("monitors", "layers")), warn),
      await attempt("pause_key", async () => checkPauseKey((await askConfig(ipc)).binds), warn),
    ];
  },
};

function ipcOf({ env }: DesktopAddress): HyprlandIpc {
  return new HyprlandIpc(instanceFolder(env));
}

/** Without any binding, Hyprland 0.57 answers `binds` with no bytes. Asked alone, that would look like a lost connection. */
async function askConfig(ipc: HyprlandIpc): Promise<{ status: string; binds: string }> {
  const [status = "", ...binds] = await ipc.batch(["j/status", "binds"]);
  return { status, binds: binds.join("\n") };
}

async function reload(running: DesktopAddress): Promise<void> {
  await ipcOf(running).batch(["reload"]);
}

async function configStep(host: Host, running: DesktopAddress | null): Promise<Step> {
  const folder = join(host.config, "hypr");
  const { status, binds } = running ? await askConfig(ipcOf(running)) : { status: "", binds: "" };
  const named = running && namedConfig(running);
  const [lua, conf] = [join(folder, "hyprland.lua"), join(folder, "hyprland.conf")];
  // Hyprland prefers Lua when it starts. Just after Omarchy's upgrade to it, the old file is still the one in use.
  const oldSyntax = !existsSync(lua) || (running !== null && !usesLua(status));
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
    activate: async () => void (running && (await reload(running))),
    afterwards: `If Hyprland enforces permissions, log in again; until then it asks before a screenshot.${chord ? ` ${chordOf(chord)} pauses every agent${running ? " from now on" : ""}.` : ""}`,
  };
}

/** The file that Hyprland was told to use in place of the usual ones. */
function namedConfig(running: DesktopAddress): string | null {
  const pid = Number.parseInt(readText(join(instanceFolder(running.env), "hyprland.lock")) ?? "");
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
  return markedBlock(config, lua ? "--" : "#", lines, "the lines of truepoint's hyprland/ folder");
}
