/** What the host and the agent inside a session say to each other. */

export const desktopNames = ["sway", "gnome", "kde", "x11", "x11-composited", "hyprland"] as const;
/** These run no scenarios. Weston and labwc have no backend of their own, and `kde-seat` is KWin in the virtual machine. */
export const labNames = [...desktopNames, "weston", "labwc", "kde-seat"] as const;
export type DesktopName = (typeof labNames)[number];

/** Whether it runs in the virtual machine, and not in a container. */
export const inMachine = (name: DesktopName): boolean => name === "hyprland" || name === "kde-seat";

/** Paths inside every session. */
export const inside = {
  checkout: "/lab/checkout",
  bin: "/lab/bin",
  agent: "/lab/agent.mjs",
  home: "/home/lab",
} as const;

export interface Size {
  width: number;
  height: number;
}

/** The size is the mode's, in pixels. The position is in layout units; by default monitors stand in a row. */
export interface Monitor extends Size {
  scale: number;
  x?: number;
  y?: number;
  /** As `wl_output.transform`: 0 to 3 are quarter turns, and 4 to 7 the same, flipped. */
  transform?: number;
}

export const defaultMonitor: Monitor = { width: 1600, height: 1000, scale: 1 };

/** Under emulation a frame takes time in proportion to its pixels. Hyprland cannot enlarge this mode once it runs. */
export const machineMonitor: Monitor = { width: 1000, height: 750, scale: 1 };

/** A place is in layout units, and counts the title bar where the desktop does. */
export type Arrangement = "tiled" | Place;
export interface Place extends Partial<Size> {
  x: number;
  y: number;
}

export interface SessionOptions {
  /** Whether GTK apps and GNOME Shell animate. By default they do not. */
  animations?: boolean;
  /** Whether the product's GNOME extension, or its grant on KDE, is installed. It is by default. `untouched` leaves that to the test. */
  extension?: boolean | "untouched";
  /** GNOME and KDE: the monitors that exist, for `setMonitors` to choose from. GNOME's modes are fixed at start. */
  virtualMonitors?: Size[];
  /** GNOME: in the physical mode, layout units are pixels and scales are whole numbers. */
  layoutMode?: "logical" | "physical";
  /** Hyprland: the syntax of its configuration, and so of its dispatchers. Lua by default. */
  config?: "lua" | "hyprlang";
  /** Hyprland, with Lua: arranges it like Omarchy 4. */
  profile?: "omarchy";
}

/** Changes to the session's environment; null unsets a variable. */
export type Environment = Record<string, string | null>;

export interface CommandOptions {
  env?: Environment;
}

export interface Finished {
  stdout: string;
  stderr: string;
  /** 128 plus the signal's number where a signal ended the command, as in a shell. */
  exitCode: number;
}

export interface AgentFunctions {
  /** Starts the desktop, or starts it anew. */
  boot(name: DesktopName, options: SessionOptions): Promise<void>;
  /** The state of the checkout that the session last saw. */
  revision(): string;
  /** Ends what runs an older build. The archive is for a session that cannot see the checkout itself. */
  adopt(revision: string, archiveBase64?: string): Promise<void>;
  start(id: number, command: string, args: string[], options: CommandOptions): Promise<number>;
  write(id: number, text: string | null): void;
  signal(id: number, name: NodeJS.Signals): void;
  stop(id: number): Promise<void>;
  connect(id: number, options: unknown, env: Environment): Promise<void>;
  invoke(id: number, method: string, args: unknown[]): Promise<unknown>;
  disconnect(id: number): Promise<void>;
  readFile(path: string): Promise<string>;
  writeFile(path: string, base64: string): Promise<void>;
  look(): Promise<string>;
  setMonitors(monitors: Monitor[]): Promise<void>;
  arrange(title: string, arrangement: Arrangement): Promise<void>;
  lock(): Promise<void>;
  unlock(): Promise<void>;
  /** Ends what this client started, and undoes its changes to monitors and lock. */
  release(): Promise<void>;
}

export interface HostFunctions {
  output(id: number, stream: "stdout" | "stderr", text: string): void;
  exited(id: number, exitCode: number): void;
}

/** How long anything may take. Emulated on a busy machine, Chromium needs three minutes to start. */
export function patienceMs(name: DesktopName): number {
  return inMachine(name) ? 480_000 : 45_000;
}
