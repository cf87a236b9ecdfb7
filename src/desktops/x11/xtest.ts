import { pollUntil } from "../../base/time.js";
import { TruepointError } from "../../contract/errors.js";
import type { Button } from "../../contract/input.js";
import type { Point } from "../../geometry/spaces.js";
import { untilArrived } from "../../input/arrival.js";
import { xButtons, xkbOffset } from "../../input/codes.js";
import type { Device, Direction } from "../../input/device.js";
import type { XConnection } from "./connection.js";
import type { GrabWatcher } from "./grab-watcher.js";
import { layoutOf } from "./layout.js";

const events = { keyPress: 2, keyRelease: 3, buttonPress: 4, buttonRelease: 5, motion: 6 };
const wheelButtons: Record<Direction, number> = { up: 4, down: 5, left: 6, right: 7 };
const buttonBits = 0x1f00;
/** The person may be holding the same button. */
const thawMs = 1000;
const keyboardName = "Virtual core XTEST keyboard";

export async function pointerOf(x: XConnection): Promise<Point<"layout">> {
  const { rootX, rootY } = await x.ask("core", "QueryPointer", x.root);
  return { x: rootX, y: rootY };
}

function fake(x: XConnection, type: number, detail: number, at = { x: 0, y: 0 }): Promise<void> {
  return x.tell("xtest", "FakeInput", type, detail, 0, x.root, Math.floor(at.x), Math.floor(at.y));
}

/**
 * A window manager freezes the pointer at a press until it has seen it, and the server queues what comes meanwhile. A
 * second press in that queue may be lost. The server's mask shows when the release has left the queue.
 */
async function untilReleased(x: XConnection, button: number): Promise<void> {
  const bit = 0x80 << button;
  await pollUntil(async () => ((await x.ask("core", "QueryPointer", x.root)).keyMask & bit & buttonBits) === 0, thawMs);
}

export async function openXtest(x: XConnection, env: Record<string, string>, grabs: GrabWatcher): Promise<Device> {
  if (!(await x.ask("core", "QueryExtension", "XTEST")).present) {
    throw new TruepointError("input_unavailable", "The X server has no XTEST extension.", {
      fix: "Start the X server with `+extension XTEST`.",
    });
  }
  /** XTEST presses physical buttons, which a left-handed or natural mapping swaps. */
  const physical = async (logical: number): Promise<number> =>
    (await x.ask("core", "GetPointerMapping")).indexOf(logical) + 1 || logical;
  /** What went down is what comes up, even if the mapping has changed since. */
  const pressed = new Map<Button, number>();

  return {
    name: "xtest",
    async move(point) {
      await fake(x, events.motion, 0, point);
      await untilArrived(point, () => pointerOf(x));
    },
    async button(button, down) {
      const detail = (!down && pressed.get(button)) || (await physical(xButtons[button]));
      pressed.set(button, detail);
      await fake(x, down ? events.buttonPress : events.buttonRelease, detail);
      if (!down) await untilReleased(x, xButtons[button]);
    },
    async wheel(direction) {
      const detail = await physical(wheelButtons[direction]);
      await Promise.all([fake(x, events.buttonPress, detail), fake(x, events.buttonRelease, detail)]);
      await untilReleased(x, wheelButtons[direction]);
    },
    keys: (changes) =>
      grabs.whileSending(changes, () =>
        Promise.all(
          changes.map(([code, down]) => fake(x, down ? events.keyPress : events.keyRelease, code + xkbOffset)),
        ),
      ),
    layout: () => layoutOf(x, env, keyboardName),
    close() {},
  };
}
