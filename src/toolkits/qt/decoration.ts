import type { Rect } from "../../geometry/spaces.js";
import { align, type Calibration } from "../../targeting/placement/calibrate.js";

const decoration = { side: 12, top: 80 } as const;

/** On Wayland, Qt may draw a title bar and an even border of its own, and leaves them out of its frame. */
export function insideDecoration(
  frame: Rect<"toolkit">,
  content: Rect<"layout">,
  scales: readonly number[],
): Calibration | null {
  for (const scale of scales) {
    const side = (content.width - frame.width * scale) / 2;
    const top = content.height - frame.height * scale - side;
    if (side >= 0 && side <= decoration.side * scale && top >= side && top <= decoration.top * scale) {
      return { transform: align(frame, { ...content, x: content.x + side, y: content.y + top }, scale), margin: 0 };
    }
  }
  return null;
}
