import type { Node } from "../../accessibility/node.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Rect } from "../../geometry/spaces.js";
import { byTitleBar, type Calibration, centreOn, cutOff, overlay } from "./calibrate.js";
import { innerBoxes } from "./inner-boxes.js";

/**
 * What calibration works from. It looks for a box of the toolkit's that has the size of one of the compositor's
 * rectangles. Shadows and title bars are why the frame's own box may not be one. The steps below are for profiles to
 * try in turn.
 */
export interface FrameGeometry {
  readonly node: Node;
  readonly extents: Rect<"toolkit">;
  readonly window: Surface;
  /** The scales at which toolkits draw unasked. */
  readonly scales: readonly number[];
  /** Whether the desktop keeps the top left of a window that is larger than its tile. */
  readonly cropsOversizedWindows: boolean;
}

export const rectsOf = ({ buffer, content, bounds }: Surface): (Rect<"layout"> | null)[] => [buffer, content, bounds];

export function byWholeFrame({ extents, window, scales }: FrameGeometry): Calibration | null {
  return overlay([extents], rectsOf(window), scales);
}

/** For a frame with a shadow that the desktop does not report. */
export async function byInnerBoxes({ node, extents, window, scales }: FrameGeometry): Promise<Calibration | null> {
  const inner = await innerBoxes(node, "window");
  return overlay(inner, [window.content], scales) ?? byTitleBar(extents, inner, window.content, scales);
}

/** For a tile that is smaller than its app's least size. */
export function asOversized(frame: FrameGeometry, box: Rect<"toolkit"> = frame.extents): Calibration | null {
  return frame.window.protocol === "wayland" ? cutOff(box, frame.window.content, frame.cropsOversizedWindows) : null;
}

/** The last resort, which always has an answer. */
export function centred({ extents, window, scales }: FrameGeometry): Calibration {
  return centreOn(extents, window.content, scales);
}
