import type { Locks } from "../../input/keymap.js";
import { Layout } from "../../input/layout.js";
import { seatKeymap } from "../../input/wayland/seat-keymap.js";
import { WaylandClient } from "../../transport/wayland.js";
import { waylandPath } from "../wayland/socket.js";
import { ifAbsent, type KwinConnection } from "./connection.js";
import { notGranted, withGrant } from "./connector.js";
import { keyState } from "./entries.js";

const fetchStates = 0;
const keys = { capsLock: 0, numLock: 1 };
const locked = 2;
const what = "see whether Caps Lock is on";

/** KWin has one layout, and one state of the locks, for all keyboards. */
export async function readLayout(kwin: KwinConnection): Promise<Layout> {
  const socket = waylandPath(kwin.env);
  const layouts = { path: "/Layouts", interface: "org.kde.KeyboardLayouts", member: "getLayout" };
  const [keymap, locks, [group]] = await Promise.all([
    seatKeymap(socket),
    readLocks(socket),
    kwin.call<[number]>(layouts).catch(ifAbsent([0])),
  ]);
  return new Layout(keymap, { group, ...locks });
}

/** An ordinary client hears of the locks only while it has the focus. */
export function readLocks(socket: string): Promise<Omit<Locks, "group">> {
  return withGrant(what, socket, async (connected) => {
    const client = await WaylandClient.connect(connected);
    try {
      if (!client.has(keyState)) throw notGranted(what);
      const states = new Map<number, number>();
      const id = client.bind(keyState, ({ body }) => states.set(body.readUInt32LE(), body.readUInt32LE(4)));
      client.request(id, fetchStates);
      await client.roundTrip();
      return { capsLock: states.get(keys.capsLock) === locked, numLock: states.get(keys.numLock) === locked };
    } finally {
      client.close();
    }
  });
}
