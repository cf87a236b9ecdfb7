import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readPlan } from "../../../src/frontends/cli/plan-file.js";
import { followItem } from "../../../src/frontends/plans/items.js";

/** "1a 2b" is the refs 1 and 2, which say a and b. */
const list = (words: string) => words.split(" ").map(([ref, key]) => ({ element: { ref }, key }));

test.for([
  ["redrawn in another order", "1a 2b 3c", 0, "4c 5b 6a", false, "6"],
  ["whose rows were reused", "1a 2b 3c", 1, "1b 2c", false, "1"],
  ["of equals, redrawn", "1a 2a 3a", 1, "4a 5a 6a", false, "5"],
  ["of equals that go one by one", "1a 2a 3a", 2, "4a", false, "4"],
  ["of equals that has lost the item itself", "1a 2a 3a", 0, "4a 5a", true, undefined],
  ["of equals that has lost too many", "1a 2a 3a", 1, "4a", false, undefined],
  ["that has lost the item", "1a 2b 3c", 1, "4a 5c", false, undefined],
  ["in which the plan has changed the item", "1a 2b", 1, "3a 4x", true, "4"],
  ["in which something else stands in its place", "1a 2b", 1, "3a 4x", false, undefined],
] as const)("an item of a list %s", ([, first, index, now, current, ref]) => {
  expect(followItem(list(first), index, list(now), current)?.element.ref).toBe(ref);
});

const folder = mkdtempSync(join(tmpdir(), "truepoint-plans-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  writeFileSync(join(folder, "plan.json"), content);
  return readPlan(join(folder, "plan.json"));
}

test("a byte-order mark and CRLF change nothing", async () => {
  expect(await read('\ufeff{\r\n"text": "Zoë"\r\n}\r\n')).toEqual({ text: "Zoë" });
});

test.for([
  ["is not UTF-8", Buffer.from('{"text": "Zoë"}', "latin1")],
  ["is not UTF-8", Buffer.from("\ufeff{}", "utf16le")],
  ["is not JSON", "{“version”: 1}"],
  ["is not JSON", ""],
  ["is larger than", " ".repeat(2 ** 20 + 1)],
] as const)("a file that %s is refused for that", async ([cause, content]) => {
  await expect(read(content)).rejects.toThrow(`plan.json ${cause}`);
});
