import { pollUntil } from "../base/time.js";
import { TruepointError } from "../contract/errors.js";
import type { Point } from "../geometry/spaces.js";

const timeoutMs = 3000;
const secondTryMs = 100;

/** A button pressed before the pointer has arrived would click something else. Desktops report whole units. */
export async function untilArrived(point: Point<"layout">, position: () => Promise<Point<"layout">>): Promise<void> {
  let seen = point;
  const arrived = async (): Promise<boolean> => {
    seen = await position();
    return Math.abs(seen.x - point.x) <= 1 && Math.abs(seen.y - point.y) <= 1;
  };
  // A compositor that was stalled all that time may answer the question before it handles the move.
  if ((await pollUntil(arrived, timeoutMs)) || (await pollUntil(arrived, secondTryMs))) return;
  throw new TruepointError("input_unavailable", "The pointer did not arrive where it was sent.", {
    fix: "Leave the mouse alone while the agent acts, and leave any app that confines the pointer.",
    lastObserved: `the pointer is off by ${Math.round(seen.x - point.x)},${Math.round(seen.y - point.y)}`,
  });
}
