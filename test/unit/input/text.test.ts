import fc from "fast-check";
import { expect, test } from "vitest";
import { piecesOf } from "../../../src/input/text.js";

test("each line end is one Return", () => {
  const shown = piecesOf("a\r\nb\n\nc\rd\te").map(({ key, source }) => key ?? source);
  expect(shown.join(" ")).toBe("a Return b Return Return c Return d Tab e");
});

test("the pieces add up to the text", () => {
  const unit = fc.oneof(fc.string({ unit: "grapheme", maxLength: 1 }), fc.constantFrom("\r", "\n", "\t"));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(
        piecesOf(text)
          .map(({ source }) => source)
          .join(""),
      ).toBe(text);
    }),
  );
});

test.each([
  ["a\x1b[2J", "U+001B, at character 2"],
  ["🙂\ud83d", "U+D83D, at character 2"],
  ["\x7f", "U+007F, at character 1"],
])("%j is refused", (text, message) => {
  expect(() => piecesOf(text)).toThrow(message);
});
