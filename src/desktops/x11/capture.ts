import { TruepointError } from "../../contract/errors.js";
import { intersect } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Monitor, Pixels } from "../desktop.js";
import type { XConnection } from "./connection.js";

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;

/** One picture for each monitor, because the root window may hold anything between them. */
export async function captureRoot(
  x: XConnection,
  region: Rect<"layout">,
  monitors: readonly Monitor[],
): Promise<Pixels> {
  const pixels: Pixels = {
    width: region.width,
    height: region.height,
    channels: 3,
    data: Buffer.alloc(region.width * region.height * 3),
  };
  const parts = monitors.flatMap((monitor) => intersect(region, monitor.bounds) ?? []);
  await Promise.all(
    parts.map(async (part) => {
      const { depth, data } = await x.ask(
        "core",
        "GetImage",
        Z_PIXMAP,
        x.root,
        part.x,
        part.y,
        part.width,
        part.height,
        ALL_PLANES,
      );
      if (depth < 24 || data.length !== part.width * part.height * 4) {
        throw new TruepointError(
          "unsupported",
          `The X screen has ${depth} bits a pixel, which truepoint cannot read.`,
          {
            fix: "Start the X server with a depth of 24, as in `Xvfb -screen 0 1920x1080x24`.",
          },
        );
      }
      paste(pixels, data, depth === 30 ? 10 : 8, { ...part, x: part.x - region.x, y: part.y - region.y });
    }),
  );
  return pixels;
}

/** Each pixel of `source` is a word with blue in its lowest `bits`, then green, then red. */
function paste({ data, width }: Pixels, source: Buffer, bits: number, at: Rect<"layout">): void {
  const words = new DataView(source.buffer, source.byteOffset, source.length);
  const [red, green, blue] = [3 * bits - 8, 2 * bits - 8, bits - 8];
  for (let row = 0, from = 0; row < at.height; row++) {
    for (let column = 0, to = ((at.y + row) * width + at.x) * 3; column < at.width; column++, from += 4) {
      const word = words.getUint32(from, true);
      data[to++] = word >>> red;
      data[to++] = word >>> green;
      data[to++] = word >>> blue;
    }
  }
}
