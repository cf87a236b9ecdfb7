import { sleep } from "../base/time.js";
import type { Button, Modifier } from "../contract/input.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { InputChannel } from "./channel.js";
import type { Direction } from "./device.js";

/** What a gesture needs of an input channel. */
export interface Pointer extends Pick<InputChannel, "button" | "modifier" | "wheel" | "primeWheel" | "requireUp"> {
  /** A `passing` point is only on the way, and may be left out. */
  move(point: Point<"layout">, extent: Rect<"layout">, passing?: boolean): Promise<void>;
}

interface Gesture {
  readonly point: Point<"layout">;
  /** The bounding box of all monitors. */
  readonly extent: Rect<"layout">;
  readonly modifiers: readonly Modifier[];
}

export interface Click extends Gesture {
  readonly button: Button;
  readonly count: number;
  /** Awaited while the button is down. */
  readonly pressed?: () => Promise<void>;
}

export interface Drag extends Gesture {
  readonly button: Button;
  /** The places after `point`. The button comes up at the last. */
  readonly path: readonly Point<"layout">[];
  /** Resolves once the app has dealt with the events so far. */
  readonly handled: () => Promise<void>;
}

export interface Scroll extends Gesture {
  readonly dx: number;
  readonly dy: number;
  /** Whether the app there is an X11 one. */
  readonly x11: boolean;
}

/** Apps merge the motions that arrive within a frame. */
const stepMs = 10;
/** The first step is to pass the distance at which toolkits begin a drag, and to stay within what was pressed. */
const steps = { length: 16, fewest: 3, most: 8 };
/** About the pace of a hand. Toolkits take a quicker burst for one long turn, or for a touchpad's. */
const notchMs = 8;
/** Some toolkits take two presses with the same time stamp for two single clicks. */
const betweenClicksMs = 5;

export function moveTo(
  channel: Pointer,
  point: Point<"layout">,
  extent: Rect<"layout">,
  modifiers: readonly Modifier[],
): Promise<void> {
  return holding(channel, modifiers, () => channel.move(point, extent));
}

export async function clickAt(channel: Pointer, click: Click, signal: AbortSignal): Promise<void> {
  channel.requireUp(click.button);
  return gesture(channel, click, signal, async () => {
    for (let done = 0; done < click.count; done++) {
      if (done > 0) await sleep(betweenClicksMs, signal);
      await withButton(channel, click.button, click.pressed ?? (() => Promise.resolve()));
    }
  });
}

export async function dragAlong(channel: Pointer, drag: Drag, signal: AbortSignal): Promise<void> {
  channel.requireUp(drag.button);
  return gesture(channel, drag, signal, () =>
    withButton(channel, drag.button, async () => {
      await drag.handled();
      for (const [index, point] of waypoints(drag.point, drag.path).entries()) {
        signal.throwIfAborted();
        await channel.move(point, drag.extent, !drag.path.includes(point));
        // Drag and drop starts only when the app has asked for it, and a drop is taken only where it has agreed.
        await (index === 0 ? drag.handled() : sleep(stepMs, signal));
      }
      await drag.handled();
    }),
  );
}

export function scrollAt(channel: Pointer, scroll: Scroll, signal: AbortSignal): Promise<void> {
  const notches = (count: number, back: Direction, on: Direction): Direction[] =>
    Array<Direction>(Math.abs(count)).fill(count < 0 ? back : on);
  return gesture(channel, scroll, signal, async () => {
    if (scroll.x11) await channel.primeWheel();
    for (const direction of [...notches(scroll.dy, "up", "down"), ...notches(scroll.dx, "left", "right")]) {
      signal.throwIfAborted();
      await channel.wheel(direction);
      await sleep(notchMs, signal);
    }
  });
}

/** Where the pointer stops on its way along `path`. Each of the path's own points is among them. */
export function waypoints(from: Point<"layout">, path: readonly Point<"layout">[]): Point<"layout">[] {
  return path.flatMap((to, leg) => {
    const start = path[leg - 1] ?? from;
    const length = Math.hypot(to.x - start.x, to.y - start.y);
    const count = Math.min(Math.max(Math.ceil(length / steps.length), leg === 0 ? steps.fewest : 1), steps.most);
    const first = leg === 0 ? Math.min(1 / count, steps.length / length) : 1 / count;
    const shares = Array.from({ length: count - 1 }, (_, step) => (step === 0 ? first : (step + 1) / count));
    const between = shares.map((share) => ({
      x: start.x + (to.x - start.x) * share,
      y: start.y + (to.y - start.y) * share,
    }));
    return [...between, to];
  });
}

async function gesture(
  channel: Pointer,
  { point, extent, modifiers }: Gesture,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  signal.throwIfAborted();
  // The move comes first: where focus follows the pointer, it decides which window is told of the modifiers.
  await channel.move(point, extent);
  await holding(channel, modifiers, () => {
    signal.throwIfAborted();
    return work();
  });
}

function withButton(channel: Pointer, button: Button, work: () => Promise<void>): Promise<void> {
  return thenRelease(
    () => channel.button(button, true).then(work),
    () => channel.button(button, false),
  );
}

export function holding(channel: Pointer, modifiers: readonly Modifier[], work: () => Promise<void>): Promise<void> {
  const [first, ...rest] = new Set(modifiers);
  if (!first) return work();
  return thenRelease(
    () => channel.modifier(first, true).then(() => holding(channel, rest, work)),
    () => channel.modifier(first, false),
  );
}

/** A press that failed may still have arrived, so it is released too. The first failure is the one reported. */
export async function thenRelease(work: () => Promise<void>, release: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    await release().catch(() => undefined);
    throw error;
  }
  await release();
}
