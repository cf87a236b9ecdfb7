export const packageManagers = ["pacman", "apt", "dnf"] as const;

/** A program, a shared library or a bus's service file that a desktop needs. omarchy-setup.sh installs those of Hyprland. */
export interface Program {
  readonly name: string;
  /** Completes "for ...", as in "for screenshots". */
  readonly purpose: string;
  /** Set where the main job cannot be done without it. */
  readonly essential?: true;
  readonly packages: Record<(typeof packageManagers)[number], string>;
}

/** What to tell a person whose package manager is not known. */
export function installAdvice({ packages: { pacman, apt, dnf } }: Program): string {
  return `Install it: \`sudo pacman -S ${pacman}\`, \`sudo apt install ${apt}\` or \`sudo dnf install ${dnf}\`.`;
}
