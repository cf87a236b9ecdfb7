import { WaylandClient } from "../../transport/wayland.js";
import type { Device } from "../device.js";
import { seatKeymap } from "./seat-keymap.js";
import { VirtualKeyboard } from "./virtual-keyboard.js";
import { VirtualPointer } from "./virtual-pointer.js";

const pointerAndKeyboard = 0b11;

/** `appsReady` is awaited when these are the seat's first pointer or keyboard. */
export async function openVirtualInput(socket: string, appsReady: () => Promise<void>): Promise<Device> {
  const keymap = await seatKeymap(socket);
  const client = await WaylandClient.connect(socket);
  try {
    let capabilities: number | undefined;
    const seat = client.bind("wl_seat", ({ body }) => (capabilities ??= body.readUInt32LE()));
    const pointer = new VirtualPointer(client, seat);
    const keyboard = new VirtualKeyboard(client, seat, keymap);
    await client.roundTrip();
    if (((capabilities ?? 0) & pointerAndKeyboard) !== pointerAndKeyboard) await appsReady();
    return {
      name: "virtual-pointer",
      get closed() {
        return client.closed;
      },
      move: (point, extent) => pointer.move(point, extent),
      button: (button, down) => pointer.button(button, down),
      primeWheel: () => pointer.primeWheel(),
      wheel: (direction) => pointer.wheel(direction),
      keys: (changes) => keyboard.keys(changes),
      layout: async () => keyboard.layoutUnder(await seatKeymap(socket)),
      close: () => client.close(),
    };
  } catch (error) {
    client.close();
    throw error;
  }
}
