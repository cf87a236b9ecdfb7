import { expect, test } from "vitest";
import { pixelsOf } from "../../../../src/desktops/kde/capture.js";
import { Variant } from "../../../../src/transport/dbus.js";

/** As `ScreenShotSinkPipe2::flush` makes it. */
const replyOf = (facts: Record<string, number>) => ({
  type: new Variant("s", "raw"),
  ...Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, new Variant("u", value)])),
});
const column = { width: 1, height: 2, stride: 8 };
const rows = () => Buffer.from("01020380eeeeeeee04050600eeeeeeee", "hex");

test("both orders of colours come out as opaque RGBA, without the rows' padding", () => {
  const hex = (format: number) => pixelsOf(replyOf({ ...column, format }), rows()).data.toString("hex");
  expect(hex(6)).toBe("030201ff060504ff");
  expect(hex(16)).toBe("010203ff040506ff");
});

test("another format, a picture that is cut short and an empty one are errors", () => {
  expect(() => pixelsOf(replyOf({ ...column, format: 22 }), rows())).toThrow("format 22");
  expect(() => pixelsOf(replyOf({ ...column, format: 6 }), rows().subarray(4))).toThrow("12 bytes");
  expect(() => pixelsOf(replyOf({ width: 0, height: 0, stride: 0, format: 6 }), Buffer.alloc(0))).toThrow("0x0");
});
