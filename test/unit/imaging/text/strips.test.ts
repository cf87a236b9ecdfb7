import { expect, test } from "vitest";
import { byGrid } from "../../../../src/imaging/text/grid.js";
import { cutStrips } from "../../../../src/imaging/text/strips.js";

type Colour = [number, number, number];
const [white, black, blue]: Colour[] = [
  [255, 255, 255],
  [0, 0, 0],
  [13, 110, 253],
];

function canvas() {
  const picture = { width: 300, height: 200, data: Buffer.alloc(300 * 200 * 3, 255) };
  const fill = (x: number, y: number, width: number, height: number, colour: Colour) => {
    for (let row = y; row < y + height; row++)
      picture.data.fill(Buffer.from(colour), 3 * (row * 300 + x), 3 * (row * 300 + x + width));
  };
  /** One bar of this height in each cell of 6 pixels. */
  const write = (x: number, y: number, heights: number[], colour = black) =>
    heights.forEach((height, cell) => fill(x + 6 * cell + 1, y + 10 - height, 3, height, colour));
  return { picture, fill, write };
}

test("white on blue is the same strip as black on white, and two buttons are never one", () => {
  const { picture, fill, write } = canvas();
  fill(10, 10, 40, 24, blue);
  write(22, 17, [10, 7, 10, 7], white);
  write(52, 17, [10, 7, 10, 7]);
  const [first, second, ...rest] = cutStrips(picture, 1).strips;
  expect(rest).toEqual([]);
  expect(first.image).toEqual(second.image);
  expect(first.background).not.toBe(second.background);
});

test("a pointer that lies across two lines does not join them", () => {
  const { picture, fill, write } = canvas();
  for (const y of [10, 23]) write(10, y, Array(20).fill(10));
  fill(70, 12, 4, 19, black);
  expect(cutStrips(picture, 1).strips.map(({ box }) => [box.y, box.height, box.width])).toEqual([
    [9, 12, 119],
    [22, 12, 119],
  ]);
});

test("an icon before a label is no part of it", () => {
  const { picture, fill, write } = canvas();
  fill(10, 8, 14, 3, black);
  fill(15, 8, 4, 14, black);
  write(28, 10, [10, 7, 7, 10]);
  expect(cutStrips(picture, 1).strips).toMatchObject([{ box: { x: 28, width: 23 } }]);
});

test("a photograph is told of, since text in it is not found", () => {
  const { picture, fill } = canvas();
  for (let at = 0; at < 100 * 100; at++)
    fill(50 + (at % 100), 50 + Math.floor(at / 100), 1, 1, [(at * 37) % 160, 60, 20]);
  expect(cutStrips(picture, 1)).toEqual({ strips: [], busy: [{ x: 50, y: 50, width: 100, height: 100 }] });
});

test("in a terminal, the cells that look alike outvote a misreading, and the grid gives the spaces", async () => {
  const { picture, write } = canvas();
  write(12, 10, [10, 7, 7, 10]);
  write(12, 30, [7, 7, 10, 10, 0, 7, 7, 7, 10]);
  const readings = [["1661"], ["0011", "0001"]];
  const read = cutStrips(picture, 1).strips.map((strip, line) => ({
    strip,
    words: readings[line].map((text, index) => ({ text, left: 30 * index, right: 30 * index + 23, confidence: 90 })),
  }));
  expect((await byGrid(read, async () => [])).map(({ words }) => words.map(({ text }) => text))).toEqual([
    ["1001"],
    ["0011", "0001"],
  ]);
});
