// Runs inside a lab desktop, and calls its backend without the service: one line of JSON in, one out.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { discoverDesktop } from "/lab/checkout/dist/desktops/discovery/discover.js";
import { openDesktop } from "/lab/checkout/dist/desktops/registry.js";
import { boundingBox } from "/lab/checkout/dist/geometry/rect.js";
import { clickAt } from "/lab/checkout/dist/input/gestures.js";

const require = createRequire("/lab/checkout/package.json");
let opened;
const desktop = () => (opened ??= discoverDesktop(process.env).then(openDesktop));

const methods = {
  address: () => discoverDesktop(process.env),
  version: async () => (await desktop()).version(),
  scene: async () => (await desktop()).scene(),
  locked: async () => (await desktop()).locked(),
  focus: async (window, point) => (await desktop()).focus(window, point, await methods.scene()),
  hold: async (button) => (await (await desktop()).input()).channel.button(button, true),
  async click(point, options) {
    const { channel } = await (await desktop()).input();
    const extent = boundingBox((await methods.scene()).monitors.map((monitor) => monitor.bounds));
    const click = { point, extent, button: "left", count: 1, modifiers: [], ...options };
    await clickAt(channel, click, new AbortController().signal);
    return channel.name;
  },
  async colourAt({ x, y }) {
    const region = { x: Math.floor(x), y: Math.floor(y), width: 4, height: 4 };
    const capture = await (await desktop()).capture(region, await methods.scene());
    const pixels = capture.png ? await require("sharp")(capture.png).raw().toBuffer() : capture.data;
    return `#${pixels.toString("hex", 0, 3)}`;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { method, args } = JSON.parse(line);
  const started = performance.now();
  const reply = await methods[method](...args).then(
    (result) => ({ result }),
    (error) => ({ error: error.toJSON?.() ?? { message: error.stack } }),
  );
  console.log(JSON.stringify({ ...reply, ms: performance.now() - started }));
}
await (await opened)?.close();
