import { closeSync, readSync } from "node:fs";
import { WaylandClient } from "../../transport/wayland.js";
import { Keymap } from "../keymap.js";

const seat = { getKeyboard: 1, capabilities: 0, keyboardBit: 2 };
const keyboard = { keymap: 0, xkbV1: 1 };

/** The keymap that the compositor gives to apps, options included. While the seat has no keyboard, it is the default. */
export async function seatKeymap(socket: string): Promise<Keymap> {
  return Keymap.of((await keymapText(socket)) ?? {});
}

async function keymapText(socket: string): Promise<string | null> {
  const client = await WaylandClient.connect(socket);
  try {
    let capabilities = 0;
    let text: string | null = null;
    const id = client.bind("wl_seat", ({ opcode, body }) => {
      if (opcode === seat.capabilities) capabilities = body.readUInt32LE();
    });
    await client.roundTrip();
    if (!(capabilities & seat.keyboardBit)) return null;
    const listener = client.newObject(({ opcode, body }) => {
      const file = opcode === keyboard.keymap ? client.takeDescriptor() : undefined;
      if (file === undefined) return;
      try {
        if (body.readUInt32LE() === keyboard.xkbV1) text = readKeymap(file, body.readUInt32LE(4));
      } finally {
        closeSync(file);
      }
    });
    client.request(id, seat.getKeyboard, [listener]);
    await client.roundTrip();
    return text;
  } finally {
    client.close();
  }
}

function readKeymap(file: number, size: number): string {
  const bytes = Buffer.alloc(size);
  return bytes.toString("utf8", 0, readSync(file, bytes, 0, size, 0)).replace(/\0+$/, "");
}
