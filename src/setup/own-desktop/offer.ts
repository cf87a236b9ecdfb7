import { ownDesktopPrograms } from "../../desktops/own/programs.js";
import type { Host } from "../../installer/host.js";
import { howToInstall, installCommand, missingPrograms, withPurposes } from "../programs.js";

/** The packages of a desktop of the agent's own. They are no step of the plan, since not everyone wants a second compositor. */
export interface Offer {
  readonly summary: string;
  /** How the person installs them by hand. */
  readonly advice: string;
  /** What root runs. Null where the package manager is not known. */
  readonly command: string[] | null;
}

/** Null where nothing is missing. */
export function ownDesktopOffer(host: Host): Offer | null {
  const missing = missingPrograms(host, ownDesktopPrograms);
  if (missing.length === 0) return null;
  const command = installCommand(host, missing);
  const unasked = command?.[0] === "pacman" ? ["--needed", "--noconfirm"] : ["-y"];
  return {
    summary: `If an agent is to have a desktop of its own, that takes ${withPurposes(missing)}.`,
    advice: howToInstall(host, missing),
    command: command && command.toSpliced(2, 0, ...unasked),
  };
}
