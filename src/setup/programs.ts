import { existsSync } from "node:fs";
import { join } from "node:path";
import koffi from "koffi";
import { systemDataFolders } from "../desktops/apps/desktop-file.js";
import type { Host } from "../installer/host.js";
import { packageManagers, type Program } from "../installer/program.js";

export function missingPrograms(host: Host, needed: readonly Program[]): Program[] {
  return needed.filter(({ name }) => !isInstalled(host, name));
}

function isInstalled(host: Host, name: string): boolean {
  if (name.endsWith(".service"))
    return systemDataFolders(host.env).some((folder) => existsSync(join(folder, "dbus-1/services", name)));
  return name.includes(".so") ? loads(name) : host.which(name) !== null;
}

function loads(library: string): boolean {
  try {
    koffi.load(library);
    return true;
  } catch {
    return false;
  }
}

/** As in "grim (for screenshots)". */
export function withPurposes(programs: readonly Program[]): string {
  return programs.map(({ name, purpose }) => `${name} (for ${purpose})`).join(", ");
}

/** What root runs to install them. Null where the package manager is not known. */
export function installCommand(host: Host, programs: readonly Program[]): string[] | null {
  const manager = packageManagers.find((name) => host.which(name));
  if (!manager) return null;
  return [
    manager,
    manager === "pacman" ? "-S" : "install",
    ...programs.flatMap(({ packages }) => packages[manager].split(" ")),
  ];
}

export function howToInstall(host: Host, programs: readonly Program[]): string {
  const command = installCommand(host, programs);
  return command
    ? `Run \`sudo ${command.join(" ")}\`.`
    : `Install ${programs.map(({ packages }) => packages.pacman).join(" ")}.`;
}
