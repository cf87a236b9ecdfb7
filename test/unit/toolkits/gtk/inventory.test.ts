import { expect, test } from "vitest";
import { inventoryOf } from "../../../../src/toolkits/gtk/inventory.js";

const row = (path: string, parent: string, index: number, childCount = 0) => [
  [":1.1", path],
  [":1.1", "/root"],
  [":1.1", parent],
  index,
  childCount,
  [],
  "",
  0,
  "",
  [],
];

test.for([
  ["in any order", [row("/b", "/p", 1), row("/a", "/p", 0)], ["/a", "/b"]],
  ["with one missing", [row("/a", "/p", 0)], null],
  ["with one that has left", [row("/a", "/p", 0), row("/old", "/p", -1)], null],
  ["with two in one place", [row("/a", "/p", 0), row("/b", "/p", 0)], null],
] as const)("two children, listed %s", ([, rows, children]) => {
  expect(inventoryOf([row("/p", "/root", 0, 2), ...rows]).get("/p").children).toEqual(children);
});
