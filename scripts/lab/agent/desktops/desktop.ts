import type { Arrangement, Monitor, Place, SessionOptions, Size } from "../../protocol.js";
import type { Supervisor } from "../supervisor.js";

export interface PlacedMonitor extends Required<Monitor> {
  /** Its size in layout units. */
  extent: Size;
}

export interface ListedWindow<Id> {
  id: Id;
  title: string;
  frame: Required<Place>;
  /** What it fills when it is maximised. */
  workArea: Required<Place>;
}

/** Controls a running desktop with that desktop's own tools. Each method returns once it has taken effect. */
export interface Desktop {
  /** The monitor that it starts with, if that is not the default. */
  readonly firstMonitor?: Monitor;
  setMonitors(monitors: Monitor[]): Promise<void>;
  arrange(title: string, arrangement: Arrangement): Promise<void>;
  lock(): Promise<void>;
  unlock(): Promise<void>;
  screenshot(path: string): Promise<void>;
}

/** Also puts the variables that clients need into `process.env`. */
export type StartDesktop = (supervisor: Supervisor, options: SessionOptions) => Promise<Desktop>;

export function placeMonitors(monitors: Monitor[], scaled = true): PlacedMonitor[] {
  let right = 0;
  return monitors.map(({ width, height, scale, x = right, y = 0, transform = 0 }) => {
    const units = (pixels: number): number => Math.round(scaled ? pixels / scale : pixels);
    const [across, down] = transform % 2 === 0 ? [width, height] : [height, width];
    right = x + units(across);
    return { width, height, scale, x, y, transform, extent: { width: units(across), height: units(down) } };
  });
}

export function byTitle<T extends { title: string }>(windows: T[], title: string): T {
  const found = windows.find((each) => each.title === title) ?? windows.find((each) => each.title.startsWith(title));
  if (!found) throw new Error(`The titles are ${JSON.stringify(windows.map((each) => each.title))}.`);
  return found;
}

/** Throws, so that a wait which runs out says where the window was. Fractional scales round by a unit. */
export function expectAt(actual: Required<Place>, wanted: Place, tolerance = 1): true {
  const keys = ["x", "y", "width", "height"] as const;
  if (keys.every((key) => Math.abs(actual[key] - (wanted[key] ?? actual[key])) <= tolerance)) return true;
  throw new Error(`It is at ${actual.x},${actual.y} with size ${actual.width}x${actual.height}.`);
}

/** A probe that answers once `read` has given the same value for a while: no desktop says when a client is done. */
export function steady(read: () => Promise<unknown>, forMs = 120): () => Promise<boolean> {
  let last: string | undefined;
  let since = 0;
  return async () => {
    const now = JSON.stringify(await read());
    if (now !== last) [last, since] = [now, Date.now()];
    return Date.now() - since >= forMs;
  };
}
