import { expect, test } from "vitest";
import { readsKernelDevices } from "../../../../src/input/uinput/seat.js";

const kernel = 'I: Bus=0019\nN: Name="Power Button"\n\nI: Bus=0011\nN: Name="AT Translated Set 2 keyboard"\n';

test.each([
  [["Power Button"], true],
  [["at-translated-set-2-keyboard"], true],
  [["wayland-pointer-seat0", "Xvfb mouse", "wlr_virtual_pointer_v1", ""], false],
])("a desktop that reads %j is on the seat: %s", (devices, expected) => {
  expect(readsKernelDevices(devices, kernel)).toBe(expected);
});
