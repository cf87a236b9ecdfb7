import type { Host } from "../installer/host.js";
import type { Program } from "../installer/program.js";
import { howToInstall, installCommand } from "./programs.js";

/** Packages that not everyone wants. They are a step of the plan only when they are asked for. */
export interface Offer {
  /** Completes "Install ...". */
  readonly what: string;
  readonly summary: string;
  /** How the person installs them by hand. */
  readonly advice: string;
  /** What root runs. Null where the package manager is not known. */
  readonly command: string[] | null;
}

export function offerOf(host: Host, programs: readonly Program[], what: string, summary: string): Offer {
  const command = installCommand(host, programs);
  const unasked = command?.[0] === "pacman" ? ["--needed", "--noconfirm"] : ["-y"];
  return {
    what,
    summary,
    advice: howToInstall(host, programs),
    command: command && command.toSpliced(2, 0, ...unasked),
  };
}
