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
  /** The same for the app at the end of the path, where a long wait would count as hovering. */
  readonly arrived: () => Promise<void>;
  /** How long the move takes. Without it, as little as drag and drop needs. */
  readonly durationMs?: number;
}

export interface Scroll extends Gesture {
  readonly dx: number;
  readonly dy: number;
  /** Whether the app there is an X11 one. */
  readonly x11: boolean;
}

/** Apps merge the motions that arrive within a frame. */
const stepMs = 10;
/** A slow drag moves once in each frame of a common monitor. */
const frameMs = 16;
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
      const stops = waypoints(drag.point, drag.path, Math.round((drag.durationMs ?? 0) / frameMs));
      const started = performance.now();
      for (const [index, point] of stops.entries()) {
        const dueMs = started + ((drag.durationMs ?? 0) * (index + 1)) / stops.length - performance.now();
        if (index > 0) await sleep(Math.max(dueMs, drag.durationMs ? 0 : stepMs), signal);
        signal.throwIfAborted();
        await channel.move(point, drag.extent, !drag.path.includes(point));
        // Drag and drop starts only when the app has asked for it, and a drop is taken only where it has agreed.
        if (index === 0) await drag.handled();
      }
      await sleep(stepMs, signal);
      await drag.arrived();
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

/** Where the pointer stops on its way along `path`. Each of the path's own points is among them, and there are about `least` or more. */
export function waypoints(from: Point<"layout">, path: readonly Point<"layout">[], least = 0): Point<"layout">[] {
  const legs = path.map((to, leg) => {
    const start = path[leg - 1] ?? from;
    return { start, to, length: Math.hypot(to.x - start.x, to.y - start.y) };
  });
  const whole = legs.reduce((sum, { length }) => sum + length, 0);
  return legs.flatMap(({ start, to, length }, leg) => {
    const needed = Math.min(Math.max(Math.ceil(length / steps.length), leg === 0 ? steps.fewest : 1), steps.most);
    const count = Math.max(needed, whole > 0 ? Math.round((least * length) / whole) : 0);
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
  // A compositor may tell an app of the modifiers out of step with the buttons, so they come a frame early and go a frame late.
  const margin = async (): Promise<void> => (modifiers.length > 0 ? sleep(frameMs, signal) : undefined);
  await holding(channel, modifiers, async () => {
    await margin();
    signal.throwIfAborted();
    await work();
    await margin();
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
