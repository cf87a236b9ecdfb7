import type { Point } from "../../geometry/spaces.js";
import type { Layout } from "../layout.js";

/** What uinput has to ask the desktop, since the kernel does not say what became of an event. */
export interface Seat {
  /** The names of the input devices that the desktop reads at this moment. */
  readonly devices: () => Promise<string[]>;
  /** Null where the desktop does not tell where the pointer is. */
  readonly pointer: (() => Promise<Point<"layout">>) | null;
  /** Set where a barrier at a monitor's edge can stop a move half way, so that it has to be sent again. */
  readonly hasBarriers?: true;
  /** For a desktop that does not pass a motion on to every app by itself. */
  readonly endMotion?: () => Promise<void>;
  readonly primeWheel?: () => Promise<void>;
  /** The layout that the desktop gives our keyboard. */
  readonly layout: () => Promise<Layout>;
  readonly mouseSettings: () => Promise<MouseSettings>;
}

/** The person's settings, which the desktop applies to our pointer as to any mouse. */
export interface MouseSettings {
  readonly leftHanded: boolean;
  readonly naturalScroll: boolean;
}

export const deviceNames = { pointer: "truepoint pointer", keyboard: "truepoint keyboard" };

export function isOurDevice(name: string): boolean {
  return name.startsWith("truepoint");
}

/**
 * Whether the desktop reads one of the devices in the kernel's list. A nested, headless or remote desktop has only
 * devices of its own making, and one that is switched away from gives up the kernel's.
 */
export function readsKernelDevices(desktopDevices: readonly string[], kernelList: string): boolean {
  // Hyprland writes names in lower case, with dashes.
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const kernel = new Set([...kernelList.matchAll(/^N: Name="(.+)"$/gm)].map(([, name = ""]) => plain(name)));
  return desktopDevices.some((name) => plain(name) !== "" && kernel.has(plain(name)));
}
