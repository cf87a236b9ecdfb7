import { stringAt } from "../../transport/wayland-wire.js";
import { WaylandClient } from "../../transport/wayland.js";

const outputVersion = 4;
const events = { geometry: 0, name: 4 };

/** How each monitor is turned, by its name. KWin does not tell that to scripts. */
export async function readTransforms(socket: string): Promise<Map<string, number>> {
  const client = await WaylandClient.connect(socket);
  try {
    const byObject = new Map<number, number>();
    const byName = new Map<string, number>();
    const names = new Map<number, string>();
    client.bindEach("wl_output", outputVersion, ({ object, opcode, body }) => {
      if (opcode === events.geometry) byObject.set(object, body.readInt32LE(body.length - 4));
      if (opcode === events.name) names.set(object, stringAt(body, 0));
    });
    await client.roundTrip();
    for (const [object, name] of names) byName.set(name, byObject.get(object) ?? 0);
    return byName;
  } finally {
    client.close();
  }
}
