import fc from "fast-check";
import { expect, test } from "vitest";
import { trueScale } from "../../../../src/desktops/hyprland/monitors.js";

test("a scale that divides the mode is recovered from its two decimals", () => {
  const modes = fc.constantFrom([1920, 1080], [2560, 1600], [2880, 1800], [3840, 2160], [2256, 1504]);
  const valid = modes.chain(([width, height]) => {
    const steps = Array.from({ length: 300 }, (_, index) => index + 60);
    const dividing = steps.filter((step) => (width * 120) % step === 0 && (height * 120) % step === 0);
    return fc.constantFrom(...dividing).map((step) => ({ width, height, scale: step / 120 }));
  });
  fc.assert(
    fc.property(valid, ({ width, height, scale }) => trueScale(Number(scale.toFixed(2)), width, height) === scale),
    { seed: 1 },
  );
});

test("any other scale is taken as printed", () => {
  expect(trueScale(1.37, 1920, 1080)).toBe(1.37);
});
