import type { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";
import { sameSize } from "../../geometry/rect.js";
import type { Calibration } from "../../targeting/placement/calibrate.js";
import type { FrameGeometry } from "../../targeting/placement/fit-frame.js";
import type { Element } from "../../targeting/tree/element.js";
import { browserBase } from "../browser/base.js";

/** The shadow around a floating window: on the left, and in all on each axis. A tiled one keeps a narrower border. */
const shadow = { left: 16, width: 32, height: 42 };

/**
 * Chromium tells the desktop where its content starts only when its outer size changes. A window that opens with the outer
 * size that its tile then gives it, as it does on a second start, is drawn as if it still had its shadow. Resizing it
 * once cures that, and nothing says whether that has happened, so it is placed half way.
 */
export async function calibrate(frame: FrameGeometry): Promise<Calibration> {
  const calibration = await browserBase.calibrate(frame);
  const { origin, scale } = calibration.transform;
  const { firstSize, content } = frame.window;
  const opened = firstSize && {
    width: firstSize.width / scale + shadow.width,
    height: firstSize.height / scale + shadow.height,
  };
  if (!opened || !sameSize(opened, frame.extents, 1)) return calibration;
  const doubt = (origin.x - (content.x - shadow.left * scale)) / 2;
  return {
    transform: { origin: { ...origin, x: origin.x - doubt }, scale },
    margin: calibration.margin + Math.abs(doubt),
  };
}

/** Chromium's tab strip pads its buttons for fingers. The padding is not drawn, and a mouse click there misses. */
const paddedViews = new Set(["TabCloseButton", "TabStripControlButton"]);
const touchPadding = 7;

export async function viewTolerance(node: Node): Promise<number> {
  const isButton = publicRole(await node.role()) === "button";
  return isButton && paddedViews.has((await node.attributes()).class ?? "") ? touchPadding : 0;
}

/** Chromium gives an open drop-down's options the width of their text, and their list a box on the drop-down itself. */
export async function optionTolerance(parent: Element): Promise<number> {
  for (const { node, extents } of parent.lineage.slice(0, 3)) {
    const role = publicRole(await node.role());
    if (role === "combobox") return (await node.attributes()).tag === "select" ? (extents?.width ?? 0) : 0;
    if (role !== "menu" && role !== "group") break;
  }
  return 0;
}
