import { centre, contains } from "../../geometry/rect.js";
import { mapRect, type Point } from "../../geometry/spaces.js";
import { boxOfWords } from "../../targeting/placement/words.js";
import type { Element } from "../../targeting/tree/element.js";
import type { ElementHandle } from "../verbs/element-handle.js";
import { longestNotch, notchesFor, turnBy, wheelPoint } from "./wheel.js";

const maxTurns = 40;
const rest = { apartMs: 50, maxMs: 1000 };

/** Turns the wheel over a text view until some of its words show, or it goes no further. */
export async function scrollToWords(handle: ElementHandle, words: string): Promise<void> {
  const placeIn = async (view: Element): Promise<Point<"layout"> | null> => {
    const box = await boxOfWords(view, words);
    return box && centre(mapRect(view.space.transform, box));
  };
  let place = await placeIn(await handle.current());
  for (let turn = 0, notch = longestNotch; turn < maxTurns; turn++) {
    const [shown, point] = await Promise.all([handle.element.shownBox(), wheelPoint(handle.element)]);
    if (!place || !shown || !point || contains(shown, place)) return;
    const middle = centre(shown);
    const isLevel = contains(shown, { x: middle.x, y: place.y });
    const distance = isLevel ? { x: place.x - middle.x, y: 0 } : { x: 0, y: place.y - middle.y };
    await turnBy(handle, point, distance, notch);

    const from: Point<"layout"> = place;
    const movedTo = (to: Point<"layout"> | null): number => (to ? Math.hypot(to.x - from.x, to.y - from.y) : 0);
    ({ last: place } = await handle.services.progress.untilSteady(
      async () => placeIn(await handle.reread()),
      (before, now) => movedTo(now) > 0 && movedTo(now) === movedTo(before),
      rest,
    ));
    if (movedTo(place) === 0) return;
    notch = movedTo(place) / Math.abs(notchesFor(distance.x + distance.y, notch));
  }
}
