// Runs inside a lab desktop: a clear overlay layer of 600x400 at the top left, which lets every click through.
// Its arguments are its namespace and its keyboard interactivity.
import { join } from "node:path";
import { WaylandClient } from "/lab/checkout/dist/transport/wayland.js";

const [namespace, interactivity] = process.argv.slice(2);
const [width, height, overlay, topLeft, argb] = [600, 400, 3, 1 | 4, 0];
const surfaceRequests = { attach: 1, setInputRegion: 5, commit: 6 };
const layerRequests = { setSize: 0, setAnchor: 1, setKeyboardInteractivity: 4, ackConfigure: 6 };

const client = await WaylandClient.connect(join(process.env.XDG_RUNTIME_DIR, process.env.WAYLAND_DISPLAY));

function create(maker, opcode, args = [], file = undefined) {
  const id = client.newObject();
  client.request(maker, opcode, [id, ...args], file);
  return id;
}

const [compositor, shell, shm] = ["wl_compositor", "zwlr_layer_shell_v1", "wl_shm"].map((name) => client.bind(name));
const pixels = Buffer.alloc(width * height * 4);
const buffer = create(create(shm, 0, [pixels.length], pixels), 0, [0, width, height, width * 4, argb]);
const surface = create(compositor, 0);
client.request(surface, surfaceRequests.setInputRegion, [create(compositor, 1)]);

let configured = false;
const layer = client.newObject(({ opcode, body }) => {
  if (opcode === 0) client.request(layer, layerRequests.ackConfigure, [body.readUInt32LE()]);
  configured = true;
});
client.request(shell, 0, [layer, surface, 0, overlay, namespace]);
client.request(layer, layerRequests.setSize, [width, height]);
client.request(layer, layerRequests.setAnchor, [topLeft]);
client.request(layer, layerRequests.setKeyboardInteractivity, [Number(interactivity)]);
client.request(surface, surfaceRequests.commit);
while (!configured) await client.roundTrip();
client.request(surface, surfaceRequests.attach, [buffer, 0, 0]);
client.request(surface, surfaceRequests.commit);
await client.roundTrip();
console.log("shown");
process.stdin.resume();
