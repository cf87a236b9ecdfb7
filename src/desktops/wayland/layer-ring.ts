import { contains } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { stringAt } from "../../transport/wayland-wire.js";
import { WaylandClient } from "../../transport/wayland.js";
import { cornerOf, ringLook, ringPixels } from "../cursor/ring.js";
import type { Ring, Scene } from "../desktop.js";

export const ringNamespace = "truepoint-cursor";

const compositor = { createSurface: 0, createRegion: 1 };
const surface = { attach: 1, damage: 2, setInputRegion: 5, commit: 6 };
const layer = { setSize: 0, setAnchor: 1, setExclusiveZone: 2, setMargin: 3, ackConfigure: 6 };
const events = { configure: 0, closed: 1, outputName: 4 };
const outputVersion = 4;
const overlay = 3;
const topLeft = 1 | 4;
const argb = 0;
const { size, colour } = ringLook;
const bufferBytes = size * size * 4;

interface Layer {
  readonly client: WaylandClient;
  readonly monitor: string;
  readonly surface: number;
  readonly role: number;
  readonly buffers: { readonly drawn: number; readonly clear: number };
}

/** A layer surface with an empty input region. It hides by turning clear, since Hyprland fades out one that is unmapped. */
export class LayerRing implements Ring {
  #layer: Layer | null = null;

  constructor(
    private readonly socket: string,
    private readonly namespace: string = ringNamespace,
  ) {}

  async show(point: Point<"layout">, { monitors }: Scene): Promise<void> {
    const monitor = monitors.find(({ bounds }) => contains(bounds, point));
    if (!monitor) return this.hide();
    const corner = cornerOf({ x: point.x - monitor.bounds.x, y: point.y - monitor.bounds.y });
    const margins = [corner.y, 0, 0, corner.x];
    if (this.#layer?.monitor !== monitor.name || this.#layer.client.closed) await this.close();
    const open = (this.#layer ??= await openLayer(this.socket, this.namespace, monitor.name, margins));
    open.client.request(open.role, layer.setMargin, margins);
    await paint(open, open.buffers.drawn);
  }

  async hide(): Promise<void> {
    if (this.#layer) await paint(this.#layer, this.#layer.buffers.clear);
  }

  async close(): Promise<void> {
    await this.hide().catch(() => {});
    this.#layer?.client.close();
    this.#layer = null;
  }
}

function paint({ client, surface: id }: Layer, buffer: number): Promise<void> {
  client.request(id, surface.attach, [buffer, 0, 0]);
  client.request(id, surface.damage, [0, 0, size, size]);
  client.request(id, surface.commit);
  return client.roundTrip();
}

async function openLayer(socket: string, namespace: string, monitor: string, margins: number[]): Promise<Layer> {
  const client = await WaylandClient.connect(socket);
  const create = (maker: number, opcode: number, args: number[] = [], file?: Buffer): number => {
    const id = client.newObject();
    client.request(maker, opcode, [id, ...args], file);
    return id;
  };
  try {
    let output = 0;
    client.bindEach("wl_output", outputVersion, ({ object, opcode, body }) => {
      if (opcode === events.outputName && stringAt(body, 0) === monitor) output = object;
    });
    await client.roundTrip();
    if (output === 0) throw new Error(`No output is named ${monitor}.`);

    const [maker, shell, shm] = [
      client.bind("wl_compositor"),
      client.bind("zwlr_layer_shell_v1"),
      client.bind("wl_shm"),
    ];
    const pixels = Buffer.alloc(2 * bufferBytes);
    for (const [x, y] of ringPixels()) pixels.writeUInt32LE(0xff000000 + colour, (y * size + x) * 4);
    const pool = create(shm, 0, [pixels.length], pixels);
    const bufferAt = (offset: number): number => create(pool, 0, [offset, size, size, size * 4, argb]);
    const buffers = { drawn: bufferAt(0), clear: bufferAt(bufferBytes) };

    const id = create(maker, compositor.createSurface);
    client.request(id, surface.setInputRegion, [create(maker, compositor.createRegion)]);
    let configured = false;
    const role = client.newObject(({ opcode, body }) => {
      if (opcode === events.closed) throw new Error("its monitor has gone");
      client.request(role, layer.ackConfigure, [body.readUInt32LE()]);
      configured = true;
    });
    client.request(shell, 0, [role, id, output, overlay, namespace]);
    client.request(role, layer.setSize, [size, size]);
    client.request(role, layer.setAnchor, [topLeft]);
    // Margins then count from the monitor's edge, whatever room the bars reserve.
    client.request(role, layer.setExclusiveZone, [-1]);
    client.request(role, layer.setMargin, margins);
    client.request(id, surface.commit);
    for (let trips = 0; !configured && trips < 3; trips++) await client.roundTrip();
    return { client, monitor, surface: id, role, buffers };
  } catch (error) {
    client.close();
    throw error;
  }
}
