import sharp from "sharp";

/** A screenshot, read without any of the product's code. */
export class Picture {
  static async of(png: Buffer) {
    const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
    return new Picture(data, info.width, info.height);
  }

  constructor(
    readonly data: Buffer,
    readonly width: number,
    readonly height: number,
  ) {}

  /** The box around the runs of a colour, or null. Text and scaling leave stray pixels of any colour, so runs count. */
  boxOf(colour: string) {
    const wanted = Buffer.from(colour.slice(1), "hex");
    const is = (x: number, y: number) =>
      wanted.every((level, channel) => Math.abs(this.data[(y * this.width + x) * 3 + channel]! - level) <= 14);
    let [x0, y0, x1, y1] = [Infinity, Infinity, -1, -1];
    for (let y = 0; y < this.height - 1; y++) {
      for (let x = 0; x < this.width - 2; x++) {
        if (!(is(x, y) && is(x + 1, y) && is(x + 2, y) && is(x, y + 1) && is(x + 2, y + 1))) continue;
        [x0, y0, x1, y1] = [Math.min(x0, x), Math.min(y0, y), Math.max(x1, x + 3), Math.max(y1, y + 2)];
      }
    }
    return x1 < 0 ? null : { x: x0, y: y0, width: x1 - x0, height: y1 - y0 };
  }
}

export type Box = NonNullable<ReturnType<Picture["boxOf"]>>;

/** The largest distance between corresponding edges. */
export function edgeError(a: Box, b: Box) {
  const edges = ({ x, y, width, height }: Box) => [x, y, x + width, y + height];
  return Math.max(...edges(a).map((edge, index) => Math.abs(edge - edges(b)[index]!)));
}

/** A target at an offset from a box's top left, or at its centre. */
export function pointIn(box: Box, dx = box.width / 2, dy = box.height / 2) {
  return `${Math.floor(box.x + dx)},${Math.floor(box.y + dy)}`;
}
