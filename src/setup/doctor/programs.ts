import koffi from "koffi";
import { backendOf } from "../../desktops/registry.js";
import { type Check, fail, ok, warn } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import { packageManagers } from "../../installer/program.js";

export function checkPrograms(host: Host, kind: string): Check {
  const needed = backendOf(kind).programs;
  const missing = needed.filter(({ name }) => !(name.includes(".so") ? loads(name) : host.which(name)));
  if (missing.length === 0) return ok("programs", `Found ${needed.map(({ name }) => name).join(", ")}.`);

  const manager = packageManagers.find((name) => host.which(name));
  const packages = missing.map((need) => need.packages[manager ?? "pacman"]).join(" ");
  const verb = manager === "pacman" ? "-S" : "install";
  return (missing.some(({ essential }) => essential) ? fail : warn)(
    "programs",
    `Missing: ${missing.map(({ name, purpose }) => `${name} (for ${purpose})`).join(", ")}.`,
    manager ? `Run \`sudo ${manager} ${verb} ${packages}\`.` : `Install ${packages}.`,
  );
}

function loads(library: string): boolean {
  try {
    koffi.load(library);
    return true;
  } catch {
    return false;
  }
}
