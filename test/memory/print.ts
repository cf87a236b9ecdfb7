import type { Shown, World } from "./world.js";

/** What the engine makes of a label: one text, or one for each of the three ways in which it is shown. */
type Readings = string | [string, string, string];

const heights = [50, 62, 43];

/** Text in a world's pictures, and an engine that reads it. Each label is drawn as a number of bars that no other has. */
export class Print {
  /** The text of each line that the engine was given. */
  readonly read: string[] = [];
  workers = 0;
  #labels: { readings: Readings; x: number; y: number; bars: number; shows: () => boolean }[] = [];

  constructor(world: World) {
    world.paint = (fill) => {
      for (const { x, y, bars } of this.#labels.filter(({ shows }) => shows()))
        for (let bar = 0; bar < bars; bar++) fill([x + 6 * bar, y, 3, 10], 0);
    };
    const start = () => (this.workers++, { read: async (line) => this.#read(line), close: () => this.workers-- });
    world.engine = { model: "bars", start };
  }

  /** At a place in the window. Gives what takes it away again. */
  write(window: Shown, readings: Readings, x: number, y: number) {
    let shown = true;
    const bars = this.#labels.length + 4;
    this.#labels.push({ readings, x: window.content.x + x, y: window.content.y + y, bars, shows: () => shown });
    return () => void (shown = false);
  }

  #read({ width, height, data }) {
    const row = data.subarray((height >> 1) * width, ((height >> 1) + 1) * width);
    const bars = row.filter((level, at) => level < 128 && row[at - 1] >= 128).length;
    const { readings = "" } = this.#labels.find((label) => label.bars === bars) ?? {};
    const text = typeof readings === "string" ? readings : readings[heights.indexOf(height)];
    this.read.push(text);
    const step = (width - 20) / text.length;
    return [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
      return { text: word, left: 10 + index * step, right: 10 + (index + word.length) * step, confidence: 95 };
    });
  }
}
