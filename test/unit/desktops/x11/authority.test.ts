import { expect, test } from "vitest";
import { findCookie } from "../../../../src/desktops/x11/authority.js";

const name = "MIT-MAGIC-COOKIE-1";
const short = (value: number) => Buffer.from([value >> 8, value & 255]);
const entry = (family: number, ...fields: string[]) =>
  Buffer.concat([short(family), ...fields.flatMap((field) => [short(field.length), Buffer.from(field, "latin1")])]);

test("the cookie is the one for this host and display, or for any", () => {
  const file = Buffer.concat([
    entry(256, "elsewhere", "0", name, "a"),
    entry(256, "here", "0", name, "\xff\x00b"),
    entry(65535, "", "1", name, "c"),
  ]);
  expect([0, 1, 2].map((display) => findCookie(file, "here", display).data)).toEqual(["\xff\x00b", "c", ""]);
});
