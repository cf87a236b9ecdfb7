import type { Check } from "../installer/check.js";
import type { Host } from "../installer/host.js";
import type { Program } from "../installer/program.js";
import type { Step } from "../installer/step.js";
import type { Desktop } from "./desktop.js";
import type { Candidate, DesktopAddress, Variables } from "./discovery/address.js";

/**
 * All that the rest of truepoint knows of one kind of desktop. Every command loads every backend's description, so one
 * imports its desktop and its setup only when they are asked for.
 */
export interface Backend {
  /** Its name in results, such as `sway`. */
  readonly kind: string;
  readonly detection: Detection;
  readonly session: Session;
  /** `doctor` looks for these. */
  readonly programs: readonly Program[];
  open(env: Variables): Promise<Desktop>;
  loadSetup?(): Promise<DesktopSetup>;
}

/** How a running desktop of this kind is found. */
export interface Detection {
  /** Null unless the socket is this compositor's. The first backend in the registry that knows a socket gets it. */
  identify?(socket: WaylandSocket): Promise<Identity | null>;
  /** The running desktops that have no Wayland socket. */
  findServers?(runtime: string, compositors: readonly Candidate[]): Promise<Candidate[]>;
  /** The variable by which a caller names one, besides `WAYLAND_DISPLAY`. */
  readonly variable?: DesktopVariable;
}

/** A Wayland socket on which something listens. */
export interface WaylandSocket {
  readonly path: string;
  /** The user's runtime directory. */
  readonly runtime: string;
  /** The caller's variables. */
  readonly env: NodeJS.ProcessEnv;
  /** Whether the caller's `WAYLAND_DISPLAY` names it. */
  readonly isNamed: boolean;
  /** The process that holds its lock, or null where a sandbox hides that. The first call takes up to 20 ms. */
  owner(): number | null;
}

export interface Identity {
  readonly pid: number | null;
  /** What `open` needs besides `WAYLAND_DISPLAY`. */
  readonly env?: Variables;
  /** What to call it in a message, if not by its kind. */
  readonly label?: string;
}

export interface DesktopVariable {
  readonly name: string;
  /** Other variables that have the same value. */
  readonly aliases?: readonly string[];
  /** The desktop that a value names, or null if that has gone. `named` holds those that other variables name. */
  find(value: string, compositors: readonly Candidate[], named: readonly Candidate[]): Promise<Candidate | null>;
}

/** Where the variables of a desktop's login session are found. A Wayland compositor uses `waylandSession`. */
export interface Session {
  /** Those that lead to its buses, and whatever else a process needs to be let in. */
  accessVariables(desktop: Candidate, caller: NodeJS.ProcessEnv, runtime: string): Variables;
  /**
   * Those that its own launcher would give an app. `manager` holds those of systemd's user manager, which may serve
   * another login. `withoutDisplays` drops the variables that name a desktop of any kind.
   */
  appVariables(
    address: DesktopAddress,
    manager: Variables,
    withoutDisplays: (variables: Variables) => Variables,
  ): Promise<Variables>;
}

export interface RunningDesktop extends DesktopAddress {
  /** Those that its own launcher would give an app. */
  appVariables(): Promise<Variables>;
}

/** What `setup` and `doctor` do for this desktop alone. */
export interface DesktopSetup {
  /** Asked when no desktop is running, as over ssh before the first login. */
  isInstalled?(host: Host): boolean;
  /** `running` is null when setup runs outside the desktop's session. */
  steps?(host: Host, running: RunningDesktop | null): Promise<Step[]>;
  /** Tells the running desktop that its files are as they were before setup. */
  afterUninstall?(running: RunningDesktop): Promise<void>;
  /** The warning that `doctor` gives for a desktop whose windows have no places, unless its scene has one. */
  readonly limitation?: { readonly message: string; readonly fix: string };
  /** For a desktop whose windows are read through something that can be missing: runs `readScene`, and judges it. */
  checkScene?(readScene: () => Promise<void>, desktopVariables: () => Promise<Variables>): Promise<Check>;
  checks?(running: DesktopAddress): Promise<Check[]>;
}
