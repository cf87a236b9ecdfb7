import { bootLab, type LabOptions } from "./boot.js";
import { Lab } from "./client/lab.js";
import { attach } from "./host/keep.js";
import type { DesktopName } from "./protocol.js";
import { defaultPackages, defaultSuite } from "./root/build.js";

export type { App } from "./client/app.js";
export type { RemoteDesktop } from "./client/product.js";
export { defaultMonitor, desktopNames, inMachine, inside, machineMonitor } from "./protocol.js";
export type { Arrangement, DesktopName, Environment, Finished, Monitor } from "./protocol.js";
export type { Lab, LabOptions };

function isDefault(options: LabOptions): boolean {
  const {
    packages = defaultPackages(),
    extension = true,
    config = "lua",
    layoutMode = "logical",
    virtualMonitors,
    animations,
  } = options;
  return (
    packages === defaultPackages() &&
    extension &&
    config === "lua" &&
    layoutMode === "logical" &&
    !virtualMonitors &&
    !animations &&
    !options.profile
  );
}

/** Starts a private desktop, or attaches to the one that `lab up` keeps for this checkout. */
export async function startLab(name: DesktopName, options: LabOptions = {}): Promise<Lab> {
  const channel = isDefault(options) ? await attach(name, options.suite ?? defaultSuite()) : undefined;
  if (!channel) return (await bootLab(name, options)).lab;
  const lab = new Lab(name, channel);
  try {
    await lab.refresh();
  } catch (error) {
    channel.close();
    throw error;
  }
  return lab;
}
