import type { Button, Modifier } from "../contract/input.js";
import type { Point, Rect } from "../geometry/spaces.js";

/** A way to deliver raw input. Each call resolves once the desktop has taken the event, as far as that can be known. */
export interface InputChannel {
  /** What results report as `via`. */
  readonly name: "uinput" | "virtual-pointer" | "gnome-shell" | "xtest";
  /** True once it has been closed or has lost its connection, after which a new one is needed. */
  readonly closed?: boolean;
  /** `extent` is the bounding box of all monitors, which absolute devices span. */
  move(point: Point<"layout">, extent: Rect<"layout">): Promise<void>;
  button(button: Button, down: boolean): Promise<void>;
  modifier(modifier: Modifier, down: boolean): Promise<void>;
  /** Releases whatever is down. */
  close(): Promise<void>;
}
