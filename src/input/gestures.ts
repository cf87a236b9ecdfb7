import { afterSending } from "../contract/errors.js";
import type { Button, Modifier } from "../contract/input.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { InputChannel } from "./channel.js";

export interface Click {
  readonly point: Point<"layout">;
  /** The bounding box of all monitors. */
  readonly extent: Rect<"layout">;
  readonly button: Button;
  readonly count: number;
  readonly modifiers: readonly Modifier[];
}

export function moveTo(
  channel: InputChannel,
  point: Point<"layout">,
  extent: Rect<"layout">,
  modifiers: readonly Modifier[],
): Promise<void> {
  return holding(channel, modifiers, () => channel.move(point, extent));
}

export async function clickAt(channel: InputChannel, click: Click, signal: AbortSignal): Promise<void> {
  let pressed = false;
  try {
    signal.throwIfAborted();
    // The move comes first: where focus follows the pointer, it decides which window is told of the modifiers.
    await channel.move(click.point, click.extent);
    await holding(channel, click.modifiers, async () => {
      for (let done = 0; done < click.count; done++) {
        signal.throwIfAborted();
        pressed = true;
        await thenRelease(
          () => channel.button(click.button, true),
          () => channel.button(click.button, false),
        );
      }
    });
  } catch (error) {
    throw pressed ? afterSending(error, "maybe") : error;
  }
}

function holding(channel: InputChannel, modifiers: readonly Modifier[], work: () => Promise<void>): Promise<void> {
  const [first, ...rest] = new Set(modifiers);
  if (!first) return work();
  return thenRelease(
    () => channel.modifier(first, true).then(() => holding(channel, rest, work)),
    () => channel.modifier(first, false),
  );
}

/** A press that failed may still have arrived, so it is released too. The first failure is the one reported. */
async function thenRelease(work: () => Promise<void>, release: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    await release().catch(() => undefined);
    throw error;
  }
  await release();
}
