import { expect, test } from "vitest";
import { parsePpm } from "../../../../src/desktops/wayland/grim.js";

test("pixels that look like white space are kept", () => {
  const data = Buffer.from([10, 32, 10, 9, 13, 10]);
  expect(parsePpm(Buffer.concat([Buffer.from("P6\n2 1\n255\n"), data]))).toEqual({
    width: 2,
    height: 1,
    channels: 3,
    data,
  });
});

test.each(["", "P6\n2 1\n255\nabc", "not a picture"])("%j is refused", (file) => {
  expect(() => parsePpm(Buffer.from(file))).toThrow(/not a whole picture/);
});
