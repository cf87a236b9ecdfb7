import { type Message, stringAt } from "../../transport/wayland-wire.js";
import { WaylandClient } from "../../transport/wayland.js";
import type { Monitor } from "../desktop.js";

export const outputManager = "zxdg_output_manager_v1";

const version = 2;
const output = { geometry: 0, mode: 1, currentMode: 1 };
const xdgOutput = { get: 1, position: 0, size: 1, name: 3 };
/** Wayland's fractional scales are multiples of one in this many. */
const scaleSteps = 120;

type Events = Map<number, Buffer>;

/** The monitors, from the protocols that every app has. A new connection costs less than following their changes. */
export async function readMonitors(socket: string): Promise<Monitor[]> {
  const client = await WaylandClient.connect(socket);
  try {
    const outputs = new Map<number, Events>();
    client.bindEach("wl_output", version, ({ object, opcode, body }) => {
      if (opcode === output.mode && !(body.readUInt32LE() & output.currentMode)) return;
      outputs.set(object, (outputs.get(object) ?? new Map()).set(opcode, body));
    });
    const manager = client.bind(outputManager, undefined, version);
    await client.roundTrip();
    const described = [...outputs].map(([object, physical]) => {
      const logical: Events = new Map();
      const id = client.newObject(({ opcode, body }: Message) => logical.set(opcode, body));
      client.request(manager, xdgOutput.get, [id, object]);
      return { physical, logical };
    });
    await client.roundTrip();
    return described.flatMap(({ physical, logical }) => monitorOf(physical, logical) ?? []);
  } finally {
    client.close();
  }
}

/** Null for one that was unplugged while it was read. */
function monitorOf(physical: Events, logical: Events): Monitor | null {
  const [geometry, mode] = [output.geometry, output.mode].map((event) => physical.get(event));
  const [position, size, name] = [xdgOutput.position, xdgOutput.size, xdgOutput.name].map((each) => logical.get(each));
  if (!geometry || !mode || !position || !size || !name) return null;
  const transform = geometry.readInt32LE(geometry.length - 4);
  const [x, y] = [position.readInt32LE(), position.readInt32LE(4)];
  const [width, height] = [size.readInt32LE(), size.readInt32LE(4)];
  const pixelsAcross = mode.readInt32LE(transform % 2 === 0 ? 4 : 8);
  const scale = Math.round((pixelsAcross / width) * scaleSteps) / scaleSteps;
  return { name: stringAt(name, 0), bounds: { x, y, width, height }, scale, transform };
}
