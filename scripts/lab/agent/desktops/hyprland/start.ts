import { readFile, rm } from "node:fs/promises";
import { machineMonitor, type Monitor, type SessionOptions } from "../../../protocol.js";
import { writeFileDeep, type Supervisor } from "../../supervisor.js";
import { placeMonitors, type Desktop } from "../desktop.js";
import { adoptEnvironment, swaylock } from "../wayland.js";
import { configFolder, configPath, mainConfig, monitorsConfig, outputName, type Syntax } from "./config.js";
import { installOmarchy, omarchyConfig, omarchyScale, startOmarchyShell } from "./omarchy.js";
import { ask, tell } from "./socket.js";
import { arrange } from "./windows.js";

type Output = Required<Monitor> & { name: string };

/** Through the configuration, so that the monitors outlast a reload. */
async function setMonitors(supervisor: Supervisor, syntax: Syntax, monitors: Monitor[]): Promise<void> {
  const placed = placeMonitors(monitors);
  const wanted = placed.map((_, index) => outputName(index));
  const present = (await ask<Output[]>("monitors")).map(({ name }) => name);
  for (const name of present) if (!wanted.includes(name)) await tell(`output remove ${name}`);
  const [path, config] = [configPath("monitors", syntax), monitorsConfig(placed, syntax)];
  // A reload repaints everything, which takes seconds under emulation.
  if ((await readFile(path, "utf8")) !== config) {
    await writeFileDeep(path, config);
    await tell("reload");
  }
  for (const name of wanted) if (!present.includes(name)) await tell(`output create headless ${name}`);

  await supervisor.until("Hyprland's monitors to change", async () => {
    const outputs = await ask<Output[]>("monitors");
    const keys = ["width", "height", "scale", "x", "y", "transform"] as const;
    const applied = placed.every((monitor, index) =>
      outputs.some(
        (output) => output.name === wanted[index] && keys.every((key) => Math.abs(output[key] - monitor[key]) < 0.01),
      ),
    );
    if (applied && outputs.length === placed.length) return true;
    throw new Error(`They are ${JSON.stringify(outputs, ["name", ...keys])}.`);
  });
  await tell("dismissnotify");
}

export async function startHyprland(
  supervisor: Supervisor,
  { config: syntax = "lua", profile }: SessionOptions,
): Promise<Desktop> {
  await rm(configFolder, { recursive: true, force: true });
  await writeFileDeep(configPath("hyprland", syntax), mainConfig(syntax) + (profile ? omarchyConfig : ""));
  const firstMonitor = profile ? { ...machineMonitor, scale: omarchyScale } : machineMonitor;
  if (profile) await installOmarchy();
  await writeFileDeep(configPath("monitors", syntax), monitorsConfig(placeMonitors([firstMonitor]), syntax));
  Object.assign(process.env, { XDG_CURRENT_DESKTOP: "Hyprland", XDG_SESSION_TYPE: "wayland" });
  supervisor.startVital("Hyprland", ["--config", configPath("hyprland", syntax)], { HYPRLAND_NO_CRASHREPORTER: "1" });
  await adoptEnvironment(supervisor, ["WAYLAND_DISPLAY", "HYPRLAND_INSTANCE_SIGNATURE", "DISPLAY"]);
  await supervisor.until("Hyprland's monitor", async () => (await ask<Output[]>("monitors")).length > 0);
  const errors = (await ask<string[]>("configerrors")).join("\n").trim();
  if (errors) throw new Error(`Hyprland does not accept the lab's configuration:\n${errors}`);
  await tell("dismissnotify");
  if (profile) await startOmarchyShell(supervisor);

  const locker = swaylock(supervisor);
  return {
    firstMonitor,
    setMonitors: (monitors) => setMonitors(supervisor, syntax, monitors),
    arrange: (title, arrangement) => arrange(supervisor, syntax, title, arrangement),
    screenshot: async (path) => void (await supervisor.run("grim", "-l", "1", path)),
    lock: locker.lock,
    async unlock() {
      await locker.unlock();
      await supervisor.until("Hyprland to unlock", async () => !(await ask<{ locked: boolean }>("locked")).locked);
    },
  };
}
