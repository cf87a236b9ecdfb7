import { expect, test } from "vitest";
import { durationFrom } from "../../../src/contract/duration.js";
import { parseArguments } from "../../../src/contract/operations.js";

test("a click's defaults are filled in, and checking it twice changes nothing", () => {
  const request = parseArguments("click", { target: "1,2", modifiers: "Control+SHIFT+ctrl" });
  const defaults = { button: "left", count: 1, route: "auto", background: false };
  expect(request).toEqual({ ...defaults, target: "1,2", modifiers: ["ctrl", "shift"] });
  expect(parseArguments("click", request)).toEqual(request);
});

test.for([
  [{ colour: "red" }, "colour"],
  [{ button: "wheel" }, "button"],
  [{ count: 0 }, "count"],
  [{ modifiers: ["hyper"] }, "modifiers"],
  [{ fit: "1280" }, "1280x800"],
  [{ view: "v1", scale: 2 }, "excludes"],
  [{ monitor: "DP-1", cropWindow: "4" }, "exclude"],
  [{ background: true, route: "raw" }, "background"],
  [{ target: "x".repeat(5000) }, "4096"],
] as const)("%j is refused, and the message names the cause", ([given, cause]) => {
  const refusal = expect.objectContaining({ kind: "invalid_arguments", message: expect.stringContaining(cause) });
  expect(() => parseArguments("click", given)).toThrow(refusal);
});

test("a duration in the environment needs its unit", () => {
  expect(["1.5s", "250ms", "2m", ""].map((WAIT) => durationFrom({ WAIT }, "WAIT"))).toEqual([
    1500,
    250,
    120_000,
    undefined,
  ]);
  expect(() => durationFrom({ WAIT: "20m" }, "WAIT")).toThrow("at most 10m");
  expect(() => durationFrom({ WAIT: "5" }, "WAIT")).toThrow(expect.objectContaining({ kind: "invalid_config" }));
});
