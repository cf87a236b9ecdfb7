import { pollUntil } from "../../base/time.js";
import { untilArrived } from "../../input/arrival.js";
import { xButtons } from "../../input/codes.js";
import type { Device, Direction } from "../../input/device.js";
import type { Layout } from "../../input/layout.js";
import type { Link } from "./link.js";

/** The count can fall short, when an earlier connection's devices are collected meanwhile. */
const addedMs = 1500;
/** Clutter's numbering. */
const directions: Record<Direction, number> = { up: 0, down: 1, left: 2, right: 3 };

/** The extension's virtual devices. It releases what they hold when `link` closes. */
export async function openShellInput(
  link: Link,
  layout: () => Promise<Layout>,
  appsReady: () => Promise<void>,
): Promise<Device> {
  try {
    const before = (await link.call("devices")).length;
    await link.call("plug");
    // Mutter adds them on its input thread, and apps hear of them only once they are listed.
    await pollUntil(async () => (await link.call("devices")).length >= before + 2, addedMs);
    await appsReady();
  } catch (error) {
    link.close();
    throw error;
  }
  return {
    name: "gnome-shell",
    get closed() {
      return link.closed;
    },
    // It is sent again each time, because a barrier at a monitor's edge can stop a move half way.
    move: (point) => untilArrived(point, () => link.call("move", point.x, point.y).then(() => link.call("pointer"))),
    async button(button, down) {
      await link.call("button", xButtons[button], Number(down));
    },
    async primeWheel() {
      await link.call("primeWheel");
    },
    async wheel(direction) {
      await link.call("wheel", directions[direction]);
    },
    async keys(changes) {
      await link.call(
        "keys",
        changes.map(([code, down]) => (down ? code : -code)),
      );
    },
    layout,
    close: () => link.close(),
  };
}
