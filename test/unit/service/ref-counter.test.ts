import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { refCounter } from "../../../src/service/ref-counter.js";

test("no number is given twice, however a service ends", () => {
  const folder = mkdtempSync(join(tmpdir(), "refs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const numbers = [3, 0, 1000, 1001, 1].flatMap((length) => Array.from({ length }, refCounter(join(folder, "refs"))));
  expect(numbers.slice(0, 3)).toEqual([1, 2, 3]);
  expect(new Set(numbers).size).toBe(numbers.length);
});
