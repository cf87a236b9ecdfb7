import type { Surface } from "../../desktops/desktop.js";
import { sameSize } from "../../geometry/rect.js";
import type { Rect, Size } from "../../geometry/spaces.js";

/** What an accessible top level says of itself. */
export interface FrameFacts {
  readonly id: string;
  readonly name: string;
  readonly size: Size | null;
  /** Where it believes it is, which means something on X11 alone. */
  readonly onScreen: Rect<"toolkit"> | null;
  readonly active: boolean;
}

const weights = { remembered: 32, title: 16, partOfTitle: 12, size: 8, roughSize: 4, place: 2, active: 1 } as const;
/** The most that shadows or a toolkit's own title bar add to a window's size. */
const decoration = 130;

function titleScore(title: string, name: string): number {
  if (!title || !name) return 0;
  if (title === name) return weights.title;
  // An app may add its own name, or its profile's, to one of the two.
  return title.startsWith(name) || name.startsWith(title) ? weights.partOfTitle : 0;
}

function sizeScore(window: Surface, size: Size | null, scales: readonly number[]): number {
  if (!size) return 0;
  const sizes = scales.map((scale) => ({ width: size.width * scale, height: size.height * scale }));
  const rects = [window.content, window.bounds, window.buffer ?? window.content];
  if (sizes.some((scaled) => rects.some((rect) => sameSize(scaled, rect, 2)))) return weights.size;
  return sizes.some((scaled) => sameSize(scaled, window.content, decoration)) ? weights.roughSize : 0;
}

export interface Evidence {
  title?(window: Surface): string;
  /** The scales at which a toolkit may draw this window. */
  scales(window: Surface): readonly number[];
  remembered(window: Surface): string | undefined;
  /** Whether the frames are known to come from the windows' process. If not, title and size must both agree. */
  readonly samePid: boolean;
}

function score(window: Surface, frame: FrameFacts, evidence: Evidence): number {
  const title = titleScore(evidence.title?.(window) ?? window.title, frame.name);
  const size = sizeScore(window, frame.size, evidence.scales(window));
  if (evidence.samePid ? title + size === 0 : title === 0 || size === 0) return 0;
  const { onScreen } = frame;
  const samePlace =
    window.protocol === "x11" &&
    [window.bounds, window.buffer].some((rect) => rect && rect.x === onScreen?.x && rect.y === onScreen.y);
  return (
    title +
    size +
    (evidence.remembered(window) === frame.id ? weights.remembered : 0) +
    (samePlace ? weights.place : 0) +
    (window.focused && frame.active ? weights.active : 0)
  );
}

/** A tile can be smaller than its app's least size, and a frame with a header bar may have no name. */
function overflows(window: Surface, { name, size }: FrameFacts): boolean {
  if (name !== "" || !size) return false;
  return size.width >= window.content.width - decoration && size.height >= window.content.height - decoration;
}

/**
 * Pairs windows with frames, the surest pair first. A pair is made only when neither side has another partner that is as
 * good, so a window that maps to `tie` is not guessed, and one that is absent has no frame.
 */
export function pair<Frame extends FrameFacts>(
  windows: readonly Surface[],
  frames: readonly Frame[],
  evidence: Evidence,
): Map<Surface, Frame | "tie"> {
  let open = windows
    .flatMap((window) => frames.map((frame) => ({ window, frame, score: score(window, frame, evidence) })))
    .filter((candidate) => candidate.score > 0)
    .sort((a, b) => b.score - a.score);
  const pairs = new Map<Surface, Frame | "tie">();

  for (let best = open[0]; best; best = open[0]) {
    const { window, frame, score: top } = best;
    const rivals = open.filter((other) => other.score === top && (other.window === window || other.frame === frame));
    for (const rival of rivals) pairs.set(rival.window, rivals.length === 1 ? frame : "tie");
    open = open.filter((other) => !pairs.has(other.window) && (rivals.length > 1 || other.frame !== frame));
  }

  const lone = evidence.samePid && windows.length === 1 && pairs.size === 0 ? windows[0] : undefined;
  const [only, other] = frames.filter((frame) => lone && overflows(lone, frame));
  return lone && only && !other ? pairs.set(lone, only) : pairs;
}
