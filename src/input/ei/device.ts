import { untilArrived } from "../arrival.js";
import { evdevButtons } from "../codes.js";
import type { Device, Direction } from "../device.js";
import type { Layout } from "../layout.js";
import type { Point } from "../../geometry/spaces.js";
import { libei } from "./libei.js";
import type { Sender } from "./sender.js";

/** A notch is 120. */
const notches: Record<Direction, [x: number, y: number]> = {
  up: [0, -120],
  down: [0, 120],
  left: [-120, 0],
  right: [120, 0],
};

/** Less than the 1/256 of a unit in which apps are told of places and turns. */
const hair = 1 / 1024;

/** Emulated input. The compositor takes its keys under the layout and the locks of the person's own keyboard. */
export function eiDevice(
  sender: Sender,
  seat: { pointer(): Promise<Point<"layout">>; layout(): Promise<Layout> },
): Omit<Device, "close" | "closed"> {
  const ei = libei();
  // KWin tells apps of no move to where the pointer already is, though their window may have moved under it.
  const sendTo = ({ x, y }: Point<"layout">): Promise<void> =>
    sender.send("pointer", [(device) => ei.move(device, x + hair, y), (device) => ei.move(device, x, y)]);
  return {
    name: "eis",
    // It is sent again each time, because a barrier at a monitor's edge can stop a move half way.
    move: (point) => untilArrived(point, () => sendTo(point).then(seat.pointer)),
    button: (button, down) => sender.send("pointer", [(device) => ei.button(device, evdevButtons[button], down)]),
    primeWheel: () => sender.send("pointer", [(device) => ei.glide(device, hair, hair)]),
    wheel: (direction) => sender.send("pointer", [(device) => ei.wheel(device, ...notches[direction])]),
    keys: (changes) =>
      sender.send(
        "keyboard",
        changes.map(
          ([code, down]) =>
            (device) =>
              ei.key(device, code, down),
        ),
      ),
    layout: seat.layout,
  };
}
