import { closeSync, ftruncateSync, readSync } from "node:fs";
import type { Size } from "../../geometry/spaces.js";
import { memoryFile } from "../../transport/descriptor-socket.js";
import { stringAt } from "../../transport/wayland-wire.js";
import { WaylandClient } from "../../transport/wayland.js";
import { untilAppsIdle } from "../apps/idle.js";
import type { Pixels, Scene, Surface, WindowCapture } from "../desktop.js";
import { blackPixels, pasteWords, type WordFormat } from "../pixel-words.js";
import { noOwnPicture } from "../windows/no-picture.js";

const globals = {
  list: "ext_foreign_toplevel_list_v1",
  sources: "ext_foreign_toplevel_image_capture_source_manager_v1",
  copier: "ext_image_copy_capture_manager_v1",
};
/** The first request of each factory, and the first event of the list, make a new object. */
const create = 0;
const handleEvents = { identifier: 4 };
const sessionEvents = { size: 0, format: 1, done: 4, stopped: 5 };
const frameRequests = { attach: 1, damage: 2, capture: 3 };
const frameEvents = { transform: 0, ready: 3, failed: 4 };
/** As long as the person may take to answer a compositor that asks for their permission. */
const frameTimeoutMs = 30_000;

const fourcc = (code: string): number => Buffer.from(code).readUInt32LE();
/** By wl_shm's number, with and without alpha. */
const formats = new Map<number, WordFormat>([
  ...[0, 1].map((format): [number, WordFormat] => [format, [16, 8, 0]]),
  ...["AB24", "XB24"].map((code): [number, WordFormat] => [fourcc(code), [0, 8, 16]]),
  ...["AR30", "XR30"].map((code): [number, WordFormat] => [fourcc(code), [22, 12, 2]]),
  ...["AB30", "XB30"].map((code): [number, WordFormat] => [fourcc(code), [2, 12, 22]]),
]);

/** One window's picture by ext-image-copy-capture. `identifier` is the compositor's for it in the list of toplevels. */
export async function captureToplevel(
  socket: string,
  identifier: string,
  window: Surface,
  scene: Scene,
): Promise<WindowCapture> {
  const client = await WaylandClient.connect(socket);
  try {
    if (!Object.values(globals).every((name) => client.has(name)))
      throw noOwnPicture(window, "the compositor does not offer that");
    const handle = await handleOf(client, identifier, window);
    // New ids must reach the compositor in their order.
    const sources = client.bind(globals.sources);
    const source = client.newObject();
    client.request(sources, create, [source, handle]);
    let capture = await copyFrame(client, source, window);
    if (!window.visible) {
      // The copy has asked the app for the first frame since it was hidden.
      await untilAppsIdle({ ...scene, surfaces: [window] });
      capture = await copyFrame(client, source, window);
    }
    const { width, height } = window.content;
    const scale = capture.width / width;
    // A compositor may add the window's shadow or its menus, and does not say where.
    if (Math.abs(capture.height - height * scale) <= 2 * Math.max(1, scale, height / width))
      return { capture, shows: window.content };
    throw noOwnPicture(
      window,
      `the compositor's picture of it is ${capture.width}x${capture.height}, which is not its shape`,
    );
  } finally {
    client.close();
  }
}

async function handleOf(client: WaylandClient, identifier: string, window: Surface): Promise<number> {
  let found = 0;
  client.bind(globals.list, ({ opcode, body }) => {
    if (opcode !== create) return;
    client.listenTo(body.readUInt32LE(), (event) => {
      if (event.opcode === handleEvents.identifier && stringAt(event.body, 0) === identifier) found = event.object;
    });
  });
  await client.roundTrip();
  if (found === 0) throw noOwnPicture(window, "the compositor does not list it for capture");
  return found;
}

/** Each has a session of its own, since only a session's first frame comes without waiting for a change. */
async function copyFrame(client: WaylandClient, source: number, window: Surface): Promise<Pixels> {
  const state = {
    size: { width: 0, height: 0 },
    offered: [] as number[],
    described: false,
    ready: false,
    failed: false,
  };
  async function until(isThere: () => boolean): Promise<void> {
    for (const deadline = performance.now() + frameTimeoutMs; !isThere(); await client.receiveEvents(100)) {
      if (state.failed) throw noOwnPicture(window, "the compositor refused, or the window changed meanwhile");
      if (performance.now() > deadline)
        throw noOwnPicture(window, "the compositor gave no picture: a monitor may be off, or a permission pending");
    }
  }
  const copier = client.bind(globals.copier);
  const session = client.newObject(({ opcode, body }) => {
    if (opcode === sessionEvents.size) state.size = { width: body.readUInt32LE(), height: body.readUInt32LE(4) };
    if (opcode === sessionEvents.format) state.offered.push(body.readUInt32LE());
    state.described ||= opcode === sessionEvents.done;
    state.failed ||= opcode === sessionEvents.stopped;
  });
  client.request(copier, create, [session, source, 0]);
  await until(() => state.described);
  const { size } = state;
  const format = state.offered.find((each) => formats.has(each));
  if (format === undefined)
    throw noOwnPicture(window, "the compositor offers no format of pixels that truepoint reads");

  const words = Buffer.allocUnsafe(size.width * size.height * 4);
  const file = memoryFile();
  try {
    ftruncateSync(file, words.length);
    const frame = client.newObject(({ opcode, body }) => {
      state.failed ||= opcode === frameEvents.failed || (opcode === frameEvents.transform && body.readUInt32LE() !== 0);
      state.ready ||= opcode === frameEvents.ready && !state.failed;
    });
    client.request(session, create, [frame]);
    client.request(frame, frameRequests.attach, [bufferIn(client, file, size, format)]);
    client.request(frame, frameRequests.damage, [0, 0, size.width, size.height]);
    client.request(frame, frameRequests.capture);
    await until(() => state.ready);
    readSync(file, words, 0, words.length, 0);
  } finally {
    closeSync(file);
  }
  const pixels = blackPixels(size);
  pasteWords(pixels, words, formats.get(format) as WordFormat, { x: 0, y: 0, ...size });
  return pixels;
}

function bufferIn(client: WaylandClient, file: number, { width, height }: Size, format: number): number {
  const shm = client.bind("wl_shm");
  const pool = client.newObject();
  client.request(shm, create, [pool, width * height * 4], file);
  const buffer = client.newObject();
  client.request(pool, create, [buffer, 0, width, height, width * 4, format]);
  return buffer;
}
