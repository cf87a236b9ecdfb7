import { expect, test } from "vitest";
import { parseArguments } from "../../../src/contract/operations.js";

test.for([
  [{ verb: "jump" }, "verb"],
  [{ verb: "press", value: "Save" }, "takes no value"],
  [{ verb: "set-value" }, "takes the new text"],
  [{ verb: "set-numeric-value", value: "1,5" }, "takes a number"],
  [{ verb: "set-numeric-value", value: Infinity }, "takes a number"],
  [{ verb: "move-to", value: "100" }, "100,80"],
  [{ verb: "resize-to", value: "0x600" }, "800x600"],
  [{ verb: "resize-to", value: "99999x600" }, "at most"],
  [{ verb: "close", background: true }, "background"],
] as const)("%j is refused before the desktop is asked", ([given, cause]) => {
  const refusal = expect.objectContaining({ kind: "invalid_arguments", message: expect.stringContaining(cause) });
  expect(() => parseArguments("act", { target: "button", ...given })).toThrow(refusal);
});

test("a number is a value, and so is an empty text", () => {
  const valueOf = (value: unknown) => parseArguments("act", { verb: "set-value", target: "slider", value }).value;
  expect([valueOf(-0.5), valueOf("")]).toEqual(["-0.5", ""]);
});
