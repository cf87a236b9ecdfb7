import type { Button } from "../contract/input.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { Layout } from "./layout.js";

export type Direction = "up" | "down" | "left" | "right";

/** evdev's code, and whether it goes down. */
export type KeyChange = readonly [code: number, down: boolean];

/** A pointer and a keyboard. Each call resolves once the desktop has taken the events, as far as that can be known. */
export interface Device {
  /** What results report as `via`. */
  readonly name: "uinput" | "virtual-pointer" | "gnome-shell" | "eis" | "xtest";
  /** True once it has been closed or has lost its connection, after which a new one is needed. */
  readonly closed?: boolean;
  /** `extent` is the bounding box of all monitors, which absolute devices span. */
  move(point: Point<"layout">, extent: Rect<"layout">): Promise<void>;
  button(button: Button, down: boolean): Promise<void>;
  /** A turn of no length. Under XWayland, some toolkits take the first turn after a move only as their point of reference. */
  primeWheel?(): Promise<void>;
  /** One notch. */
  wheel(direction: Direction): Promise<void>;
  /** They are sent at once, so that no delay of ours makes a key repeat. */
  keys(changes: readonly KeyChange[]): Promise<void>;
  /** What its keys give at this moment. */
  layout(): Promise<Layout>;
  close(): void;
}
