import { pollUntil } from "../../base/time.js";
import { untilArrived } from "../../input/arrival.js";
import { xButtons } from "../../input/codes.js";
import type { Device, Direction } from "../../input/device.js";
import type { Layout } from "../../input/layout.js";
import type { ExtensionConnection } from "./connection.js";

/** The count can fall short, when an earlier connection's devices are collected meanwhile. */
const addedMs = 1500;
/** Clutter's numbering. */
const directions: Record<Direction, number> = { up: 0, down: 1, left: 2, right: 3 };

/** The extension's virtual devices. It releases what they hold when `connection` closes. */
export async function openShellInput(
  connection: ExtensionConnection,
  layout: () => Promise<Layout>,
  appsReady: () => Promise<void>,
): Promise<Device> {
  try {
    const before = (await connection.call("devices")).length;
    await connection.call("plug");
    // Mutter adds them on its input thread, and apps hear of them only once they are listed.
    await pollUntil(async () => (await connection.call("devices")).length >= before + 2, addedMs);
    await appsReady();
  } catch (error) {
    connection.close();
    throw error;
  }
  return {
    name: "gnome-shell",
    get closed() {
      return connection.closed;
    },
    // It is sent again each time, because a barrier at a monitor's edge can stop a move half way.
    move: (point) =>
      untilArrived(point, () => connection.call("move", point.x, point.y).then(() => connection.call("pointer"))),
    async button(button, down) {
      await connection.call("button", xButtons[button], Number(down));
    },
    async primeWheel() {
      await connection.call("primeWheel");
    },
    async wheel(direction) {
      await connection.call("wheel", directions[direction]);
    },
    async keys(changes) {
      await connection.call(
        "keys",
        changes.map(([code, down]) => (down ? code : -code)),
      );
    },
    layout,
    close: () => connection.close(),
  };
}
