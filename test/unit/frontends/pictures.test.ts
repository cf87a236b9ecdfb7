import fc from "fast-check";
import { createCipheriv } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { compact, frameOf, limitedView } from "../../../src/frontends/tools/pictures.js";
import { makeView } from "../../../src/geometry/view.js";

const older = { edge: 1568, patches: 1568 };

test("the default is 1280x800, and a fit within the limit is kept", () => {
  expect(limitedView({ monitor: "DP-1" }, older)).toEqual({ monitor: "DP-1", fit: "1280x800" });
  expect(limitedView({ fit: "1366X768" }, older)).toEqual({ fit: "1366x768" });
});

test("whatever the desktop and the view, a picture keeps to the vendor's edge and tokens", () => {
  const side = fc.integer({ min: 1, max: 12_000 });
  const view = fc.record(
    {
      fit: fc.tuple(side, side).map((sides) => sides.join("x")),
      scale: fc.double({ min: 0.01, max: 16, noNaN: true }),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(side, side, view, (width, height, asked) => {
      const { size } = makeView({ x: 0, y: 0, width, height }, { scale: asked.scale, fit: frameOf(asked, older) });
      expect(Math.max(size.width, size.height)).toBeLessThanOrEqual(1568);
      expect(Math.ceil(size.width / 28) * Math.ceil(size.height / 28)).toBeLessThanOrEqual(1568);
    }),
  );
});

test("a picture of noise is brought under 5 MB, and keeps its size", async () => {
  const [width, height] = [2000, 1200];
  const noise = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(width * height * 3),
  );
  const png = await sharp(noise, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 0 })
    .toBuffer();
  const { base64, mimeType } = await compact({ width, height, mimeType: "image/png", base64: png.toString("base64") });
  expect(mimeType).toBe("image/jpeg");
  expect(base64.length).toBeLessThan(5_000_000);
  expect(await sharp(Buffer.from(base64, "base64")).metadata()).toMatchObject({ format: "jpeg", width, height });
});
