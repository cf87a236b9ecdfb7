import { expect, test } from "vitest";
import { encloses, intersect } from "../../../src/geometry/rect.js";
import { placeTags } from "../../../src/imaging/marks.js";

test("on a keypad without gaps, tags stay in the picture, off each other and off the keys' letters", () => {
  const [width, height] = [300, 200];
  const data = Buffer.alloc(width * height * 3, 255);
  const keys = Array.from({ length: 20 }, (_, n) => ({
    x: (n % 5) * 60,
    y: Math.floor(n / 5) * 50,
    width: 60,
    height: 50,
  }));
  const letters = keys.map(({ x, y }) => ({ x: x + 24, y: y + 16, width: 12, height: 18 }));
  for (const { x, y } of letters) {
    for (let row = y; row < y + 18; row++)
      for (let at = x; at < x + 12; at += 2) data.fill(0, (row * width + at) * 3, (row * width + at + 1) * 3);
  }
  const tags = placeTags(
    { width, height, data },
    keys.map((box, n) => ({ label: `${1000 + n}`, box })),
  );
  for (const tag of tags) {
    expect(encloses({ x: 0, y: 0, width, height }, tag)).toBe(true);
    expect([...tags, ...letters].filter((other) => other !== tag && intersect(other, tag))).toEqual([]);
  }
});
