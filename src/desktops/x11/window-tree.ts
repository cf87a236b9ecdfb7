import { boundingBox, intersect } from "../../geometry/rect.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import type { Monitor } from "../desktop.js";
import { unlessRefused, type XConnection } from "./connection.js";
import { readMonitors } from "./monitors.js";
import { atomNames, numbers, pidOf, texts } from "./properties.js";

export const VIEWABLE = 2;
const INPUT_ONLY = 2;
const shapeKinds = [0, 2];

export interface XWindow {
  readonly id: number;
  /** The window manager has taken it on. */
  readonly managed: boolean;
  readonly overrideRedirect: boolean;
  readonly inputOnly: boolean;
  readonly viewable: boolean;
  readonly rect: Rect<"layout">;
  /** The child of the root that holds it: the window manager's frame, or the window itself. */
  readonly frame: { readonly rect: Rect<"layout">; readonly viewable: boolean };
  /** The box around the part of the frame that takes clicks; null if none does. */
  readonly shape: Rect<"layout"> | null;
  readonly title: string;
  readonly app: string;
  readonly pid: number | null;
  readonly types: readonly string[];
  readonly states: readonly string[];
  /** Left, right, top and bottom, or empty: the app's shadow, and the window manager's decoration. */
  readonly shadow: readonly number[];
  readonly decoration: readonly number[];
  readonly transientFor: number | null;
  readonly desktop: number | null;
}

export interface WindowTree {
  readonly monitors: readonly Monitor[];
  /** From the top. */
  readonly windows: readonly XWindow[];
  readonly active: number;
  readonly desktopNames: readonly string[];
  readonly pointer: Point<"layout">;
}

/** The order is the X tree's, which is what the pointer goes by. The server keeps the composite overlay out of it. */
export async function readWindowTree(x: XConnection): Promise<WindowTree> {
  const [tree, clients, [active], focus, desktopNames, pointer, monitors] = await Promise.all([
    x.ask("core", "QueryTree", x.root),
    numbers(x, x.root, "_NET_CLIENT_LIST"),
    numbers(x, x.root, "_NET_ACTIVE_WINDOW"),
    x.ask("core", "GetInputFocus"),
    texts(x, x.root, "_NET_DESKTOP_NAMES"),
    x.ask("core", "QueryPointer", x.root),
    readMonitors(x),
  ]);
  const frames = await Promise.all(clients.map((client) => unlessRefused(frameOf(x, client))));
  const within = async (frame: number): Promise<(XWindow | null)[]> => {
    const held = clients.filter((_, index) => frames[index] === frame);
    const { mapState } = await x.ask("core", "GetWindowAttributes", frame);
    if (held.length === 0) return mapState === VIEWABLE ? [await describe(x, frame, frame, true, false)] : [];
    return Promise.all(held.map((client) => unlessRefused(describe(x, client, frame, mapState === VIEWABLE, true))));
  };
  const windows = await Promise.all(tree.children.toReversed().map((frame) => unlessRefused(within(frame))));
  return {
    monitors,
    windows: windows.flat().filter((window) => window !== null),
    active: active ?? focus.focus,
    desktopNames,
    pointer: { x: pointer.rootX, y: pointer.rootY },
  };
}

export async function frameOf(x: XConnection, window: number): Promise<number> {
  const { parent } = await x.ask("core", "QueryTree", window);
  return parent === x.root ? window : frameOf(x, parent);
}

async function describe(
  x: XConnection,
  id: number,
  frame: number,
  frameViewable: boolean,
  managed: boolean,
): Promise<XWindow> {
  const [
    attributes,
    size,
    origin,
    outer,
    shapes,
    names,
    oldNames,
    classes,
    pid,
    types,
    states,
    shadow,
    decoration,
    transient,
    desktop,
  ] = await Promise.all([
    x.ask("core", "GetWindowAttributes", id),
    x.ask("core", "GetGeometry", id),
    x.ask("core", "TranslateCoordinates", id, x.root, 0, 0),
    x.ask("core", "GetGeometry", frame),
    Promise.all(shapeKinds.map((kind) => unlessRefused(x.ask("shape", "GetRectangles", frame, kind)))),
    texts(x, id, "_NET_WM_NAME"),
    texts(x, id, "WM_NAME"),
    texts(x, id, "WM_CLASS"),
    pidOf(x, id),
    atomNames(x, id, "_NET_WM_WINDOW_TYPE"),
    atomNames(x, id, "_NET_WM_STATE"),
    numbers(x, id, "_GTK_FRAME_EXTENTS"),
    numbers(x, id, "_NET_FRAME_EXTENTS"),
    numbers(x, id, "WM_TRANSIENT_FOR"),
    numbers(x, id, "_NET_WM_DESKTOP"),
  ]);
  const { xPos, yPos, borderWidth: border } = outer;
  const frameRect = { x: xPos, y: yPos, width: outer.width + 2 * border, height: outer.height + 2 * border };
  const shape = shapes.reduce<Rect<"layout"> | null>((box, reply) => {
    const parts = reply?.rectangles.map(([x, y, width, height]) => ({
      x: xPos + border + x,
      y: yPos + border + y,
      width,
      height,
    }));
    if (!box || !parts) return box;
    return parts.length === 0 ? null : intersect(box, boundingBox<"layout">(parts));
  }, frameRect);
  return {
    id,
    managed,
    overrideRedirect: attributes.overrideRedirect !== 0,
    inputOnly: attributes.klass === INPUT_ONLY,
    viewable: attributes.mapState === VIEWABLE,
    rect: { x: origin.destX, y: origin.destY, width: size.width, height: size.height },
    frame: { rect: frameRect, viewable: frameViewable },
    shape,
    title: names[0] ?? oldNames[0] ?? "",
    app: classes[1] ?? classes[0] ?? "",
    pid,
    types: types.map((type) => type.replace("_NET_WM_WINDOW_TYPE_", "")),
    states: states.map((state) => state.replace("_NET_WM_STATE_", "")),
    shadow,
    decoration,
    transientFor: transient[0] ?? null,
    desktop: desktop[0] ?? null,
  };
}
