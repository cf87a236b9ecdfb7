import { expect, test } from "vitest";
import { dispatchersFor } from "../../../../src/desktops/hyprland/dispatch.js";

test.each([
  ['{"configProvider": "lua"}', 'dispatch hl.dsp.focus({ window = "address:0x1f" })'],
  ['{"configProvider": "hyprlang"}', "dispatch focuswindow address:0x1f"],
  ["unknown request", "dispatch focuswindow address:0x1f"],
])("the status %s decides the syntax, and only addresses and numbers are accepted", (status, expected) => {
  const dispatch = dispatchersFor(status);
  expect(dispatch.focus("0x1f")).toBe(expected);
  expect(() => dispatch.focus('0x1f" title')).toThrow();
  expect(() => dispatch.movePointer({ x: NaN, y: 0 })).toThrow();
});
