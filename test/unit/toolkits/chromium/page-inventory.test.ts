import fc from "fast-check";
import { expect, test } from "vitest";
import { pageInventoryOf } from "../../../../src/toolkits/chromium/page-inventory.js";

const branch = (path: string, childCount: number, box = [0, 0, 1, 1]) => [
  [":1.1", path],
  { Name: { value: path }, ChildCount: { value: childCount }, "Component.ScreenExtents": { value: box } },
];
const read = (branches) => pageInventoryOf(branches, { x: 5, y: 90, width: 800, height: 600 }, new Map(), new Set());

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie("tree"), { maxLength: 4 })),
}));
const flat = (children, path = "/0") => [
  [path, children.map((_, index) => `${path}/${index}`)],
  ...children.flatMap((child, index) => flat(child, `${path}/${index}`)),
];

test("the counts alone give back any tree, and one that lacks an object is not used", () => {
  fc.assert(
    fc.property(tree, fc.nat(), (children, number) => {
      const families = flat(children);
      const branches = families.map(([path, own]) => branch(path, own.length));
      expect([...read(branches)].map(([path, item]) => [path, item.children])).toEqual(families);
      const [lost] = families[number % families.length];
      expect(read(branches.filter(([[, path]]) => !`${path}/`.startsWith(`${lost}/`))).size).toBe(0);
    }),
  );
});

test("boxes count from the window, though the screen's come as numbers without a sign", () => {
  const items = read([
    branch("/page", 2, [-200 >>> 0, 120, 800, 600]),
    branch("/above", 0, [10, -500 >>> 0, 30, 20]),
    branch("/nowhere", 0, [-1 >>> 0, -1 >>> 0, -1 >>> 0, -1 >>> 0]),
  ]);
  expect([...items.values()].map(({ extents }) => extents)).toEqual([
    { x: 5, y: 90, width: 800, height: 600 },
    { x: 215, y: -530, width: 30, height: 20 },
    null,
  ]);
});
