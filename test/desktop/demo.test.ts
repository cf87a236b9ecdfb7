import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { Picture } from "./harness/picture.js";

test("the demo works out its sum by action, marks the clicks, and writes their trace", async () => {
  const folder = await mkdtemp(join(tmpdir(), "truepoint-demo-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const picture = join(folder, "demo.png");
  const { stdout } = await execa("tsx", ["scripts/demo/main.ts", picture], { preferLocal: true });

  expect([...stdout.matchAll(/button "(.)" by action/g)].map(([, key]) => key).join("")).toBe("128×4+9=");
  expect(stdout).toContain("128×4+9=521");
  expect((await Picture.of(await readFile(picture))).boxOf("#e01b24")).not.toBeNull();
  const page = await readFile(join(folder, "demo.html"), "utf8");
  expect([...page.matchAll(/"subject":"button \\"(.)\\""/g)].map(([, key]) => key).join("")).toBe("128×4+9=");
});
