import type { Evidence, WindowChange } from "../../../contract/results/acts.js";
import type { Scene, Surface } from "../../../desktops/desktop.js";
import { surfaceIn } from "../../../desktops/scene.js";
import { TruepointError } from "../../../contract/errors.js";
import { sameSize } from "../../../geometry/rect.js";
import { isPermitted } from "../../../policy/access.js";
import { frameOf } from "../../../targeting/binding/shell.js";
import { place } from "../../../targeting/placement/place.js";
import type { Frame } from "../../../targeting/tree/element.js";
import type { Context } from "../../context.js";
import { describeWindow } from "../../targets/describe.js";
import { type Finding, ranks } from "./finding.js";
import type { Reader } from "./shown.js";

/** Null for a surface whose controls cannot be read, or may not be. */
export async function frameIfAny({ cache }: Context, surface: Surface): Promise<Frame | null> {
  try {
    const frame = isPermitted(surface) && (await frameOf(cache, surface));
    return frame && typeof frame !== "string" ? frame : null;
  } catch (error) {
    cache.services.progress.check();
    if (error instanceof TruepointError) return null;
    throw error;
  }
}

export interface WindowFacts {
  readonly before: Scene;
  /** The id of the window that had the focus when the call began. */
  readonly focused: string | undefined;
  /** The one that the act was in. */
  readonly acted: Surface | null;
  /** Whether the title of a window of the act's app changes by itself. */
  isRestless(window: Surface): boolean;
  /** Null if what a new window holds is not wanted. */
  readonly reader: Reader | null;
}

/** The desktop's word, which also covers apps without accessibility. Another app's window is no evidence. */
export function windowFindings(context: Context, facts: WindowFacts): Finding[] {
  const { before, acted, reader } = facts;
  const after = context.cache.scene;
  const isOwn = ({ pid }: Surface): boolean => pid !== null && pid === acted?.pid;
  // A launcher or a menu of the shell is told of, and a notification that happens to come is not.
  const counts = (surface: Surface): boolean =>
    surface.kind === "window" || (surface.kind === "panel" && (isOwn(surface) || before.grab !== after.grab));

  const finding = (kind: WindowChange["kind"], window: Surface): Finding => {
    const evidence: Evidence = { kind: "window", detail: `window ${window.id} ${kind}` };
    return {
      rank: kind === "renamed" ? ranks.content : kind === "activated" ? ranks.focus : ranks.window,
      evidence: isOwn(window) && kind !== "activated" ? evidence : null,
      async describe() {
        const frame = kind === "opened" && reader && (await frameIfAny(context, window));
        const inside = frame ? await reader.describe(await reader.inside(await place(frame))) : {};
        return { kind, window: describeWindow(window, context.view), ...inside };
      },
    };
  };
  const isRenamed = (window: Surface): boolean =>
    isOwn(window) && window.title !== (surfaceIn(before, window) ?? window).title && !facts.isRestless(window);
  const only = (a: Scene, b: Scene): Surface[] => a.surfaces.filter((each) => counts(each) && !surfaceIn(b, each));
  const [closed, opened] = [only(before, after), only(after, before)];
  // That the focus follows a window that opens or closes goes without saying.
  const isActivated = ({ id, focused }: Surface): boolean =>
    focused && id !== facts.focused && closed.length + opened.length === 0;
  // So does the room that tiles make for one.
  const wasResized = ({ id, bounds }: Surface): boolean =>
    id === acted?.id && !acted.moving && !sameSize(bounds, acted.bounds, 1) && closed.length + opened.length === 0;
  // A change of workspace hides others too, and only the window that was acted in is told of.
  const wasHidden = ({ id, visible }: Surface): boolean =>
    id === acted?.id && !visible && surfaceIn(before, acted)?.visible === true;
  return [
    ...context.cache.windows.filter(wasHidden).map((window) => finding("hidden", window)),
    ...closed.map((window) => finding("closed", window)),
    ...opened.map((window) => finding("opened", window)),
    ...context.cache.windows.filter(wasResized).map((window) => finding("resized", window)),
    ...context.cache.windows.filter(isRenamed).map((window) => finding("renamed", window)),
    ...context.cache.windows.filter(isActivated).map((window) => finding("activated", window)),
  ];
}
