import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generatedPages } from "../docs/pages.js";

test.for(Object.entries(generatedPages()))("%s is what `npm run docs` writes", ([path, text]) => {
  expect(readFileSync(path, "utf8")).toBe(text);
});
