import { createHash } from "node:crypto";
import sharp from "sharp";
import type { Bounds } from "../../../src/contract/results/common.js";
import { round } from "../../../src/geometry/rect.js";
import { mapRect } from "../../../src/geometry/spaces.js";
import type { Lab } from "../../lab/index.js";
import { intersection } from "../rectangles.js";
import { type Grey, inkOf, linesIn, stripOf } from "./lines.js";

export interface Word {
  text: string;
  box: Bounds;
}

/** Words that stand next to each other. */
export type Line = Word[];

const margin = 10;
const stripsPerSheet = 200;
/** Tesseract reads best at about this many pixels for each layout unit. */
const readingScale = 2.5;
/** Not in /tmp, where a walk through a file manager would find it in one desktop only. */
const sheetPath = "/var/tmp/survey-sheet.png";

/** By the hash of a strip's pixels, so that no line is read twice, wherever and whenever it shows again. */
const known = new Map<string, Line>();

/** The text on a lab's screen, or in a part of it, read from the lab's own picture. Boxes are in layout units. */
export async function readScreen(lab: Lab, screenWidth: number, part?: Bounds): Promise<Line[]> {
  const image = sharp(await lab.look());
  const { data, info } = await image.removeAlpha().greyscale().raw().toBuffer({ resolveWithObject: true });
  const picture = { data, width: info.width, height: info.height };
  const scale = picture.width / screenWidth;
  const whole = { x: 0, y: 0, width: picture.width, height: picture.height };
  const limits = part ? intersection(round(mapRect({ origin: whole, scale }, part)), whole) : whole;
  const found = linesIn(picture, scale).flatMap(({ x, y, width, height }) => {
    const place = limits && intersection({ x: x - 2, y: y - 1, width: width + 3, height: height + 2 }, limits);
    if (!place) return [];
    const strip = stripOf(picture, place);
    return { place, strip, hash: createHash("sha1").update(`${strip.width}/`).update(strip.data).digest("base64") };
  });

  const unread = [...new Map(found.filter(({ hash }) => !known.has(hash)).map(({ hash, strip }) => [hash, strip]))];
  while (unread.length > 0) {
    const some = unread.splice(0, stripsPerSheet);
    const strips = some.map(([, strip]) => strip);
    const lines = await readStrips(lab, strips, readingScale / scale);
    some.forEach(([hash], index) => known.set(hash, lines[index]!));
  }
  return found.map(({ place, hash }) =>
    known.get(hash)!.map(({ text, box }) => {
      const [x, y] = [(place.x + box.x) / scale, (place.y + box.y) / scale];
      return { text, box: { x, y, width: box.width / scale, height: box.height / scale } };
    }),
  );
}

/** The strips go one below the other on a sheet, which Tesseract takes for a page of print. */
async function readStrips(lab: Lab, strips: Grey[], zoom: number): Promise<Line[]> {
  const width = Math.max(...strips.map((strip) => strip.width)) + 2 * margin;
  let height = margin;
  const tops = strips.map((strip) => (height += strip.height + margin) - strip.height - margin);
  const sheet = Buffer.alloc(width * height, 255);
  strips.forEach((strip, index) => {
    for (let row = 0; row < strip.height; row++) {
      sheet.set(strip.data.subarray(row * strip.width, (row + 1) * strip.width), (tops[index]! + row) * width + margin);
    }
  });
  const enlarged = sharp(sheet, { raw: { width, height, channels: 1 } }).resize(Math.round(width * zoom));
  await lab.writeFile(sheetPath, await enlarged.toColourspace("b-w").png({ compressionLevel: 1 }).toBuffer());
  const args = [sheetPath, "stdout", "--psm", "6", "--dpi", "240", "-c", "tessedit_do_invert=0", "tsv"];
  const options = { env: { OMP_THREAD_LIMIT: "1" }, timeoutMs: 4 * lab.patienceMs };
  const { stdout, stderr, exitCode } = await lab.run("tesseract", args, options);
  if (exitCode !== 0) throw new Error(`tesseract failed: ${stderr}`);

  const lines = strips.map((): Line => []);
  for (const cells of stdout.split("\n").map((row) => row.split("\t"))) {
    const text = cells[11]?.trim();
    if (cells[0] !== "5" || !text) continue;
    const [x = 0, y = 0, across = 0, down = 0] = cells.slice(6, 10).map((cell) => Number(cell) / zoom);
    const index = tops.findLastIndex((top) => top <= y + down / 2);
    const box = index >= 0 && inkOf(strips[index]!, Math.round(x - margin), Math.round(x + across - margin));
    if (box) lines[index]!.push({ text, box });
  }
  return lines;
}
