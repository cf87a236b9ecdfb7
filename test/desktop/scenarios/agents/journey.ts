import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import type { Bench } from "../../harness/bench.js";
import type { Box, Picture } from "../../harness/picture.js";
import { blue, button, clicked, control, green, item, orange, purple, red, row } from "../../harness/widgets.js";

export type Point = [x: number, y: number];

/** What an agent has: pictures, and acts at their pixels. */
export interface Hands {
  look(): Promise<Picture>;
  click(at: Point): Promise<unknown>;
  type(text: string): Promise<unknown>;
  drag(from: Point, to: Point): Promise<unknown>;
  scrollDown(at: Point, notches: number): Promise<unknown>;
}

/** The point at a share of a box's width. */
export const along = ({ x, y, width, height }: Box, share = 0.5): Point => [
  Math.floor(x + width * share),
  Math.floor(y + height / 2),
];

const rows = [
  item("First", { colour: purple }),
  ...[2, 3, 4, 5, 6, 7, 8, 9].map((number) => item(`Row ${number}`)),
  item("Last", { colour: orange }),
];

export async function showForm(bench: Bench) {
  await bench.show([
    row(control("entry", "Name", red, { width: 240 }), button("Send", green)),
    control("slider", "Volume", blue, { width: 400, height: 30, value: 50 }),
    { type: "scroll", height: 110, child: control("list", "List", undefined, { rows }) },
  ]);
}

/** Fills in and sends the form, drags the slider, and scrolls to the list's last row. Every point is read off a picture. */
export async function journey(bench: Bench, hands: Hands, name: string) {
  async function see(...colours: string[]) {
    let last: unknown;
    return bench.until(`${colours.join(", ")} to stand still in the agent's pictures`, async () => {
      const picture = await hands.look();
      const boxes = colours.flatMap((colour) => picture.boxOf(colour) ?? []);
      const still = boxes.length === colours.length && isDeepStrictEqual(boxes, last);
      last = boxes;
      return still && { picture, boxes };
    });
  }

  const { picture, boxes } = await see(red, green, blue, purple);
  const [field, send, slider, first] = boxes;
  expect(picture.width <= 1280 && picture.height <= 800).toBe(true);
  expect(picture.boxOf(orange)).toBeNull();

  await hands.click(along(field));
  await hands.type(name);
  await hands.click(along(send));
  await hands.drag(along(slider), along(slider, 0.8));
  await hands.scrollDown(along(first), 9);
  await hands.click(along((await see(orange)).boxes[0]));

  await bench.witness.waitFor(({ id }) => id === "Last");
  const { events } = bench.witness;
  const lastOfEach = events.filter(({ id }, index) => id !== events[index + 1]?.id || id === "Send");
  expect(lastOfEach).toEqual([
    { event: "change", id: "Name", value: name },
    clicked("Send"),
    { event: "change", id: "Volume", value: expect.toSatisfy((value) => value >= 76 && value <= 86) },
    { event: "activate", id: "Last" },
  ]);
}
