import { expect, test, vi } from "vitest";
import { InputChooser } from "../../../../src/desktops/seat/input-chooser.js";
import type { Device } from "../../../../src/input/device.js";

function headless(openOwn: () => Promise<Device>) {
  const sources = { devices: async () => [], pointer: null, appsReady: async () => {}, openOwn };
  return new InputChooser({ inactiveBecause: async () => null }, sources);
}

test("a desktop that reads no real device gets its own channel, which is opened again only once it has closed", async () => {
  const device = { name: "xtest", closed: false };
  const open = vi.fn(async () => device as Device);
  const chooser = headless(open);
  const [first, second] = await Promise.all([chooser.choose(), chooser.choose()]);
  expect(first.withoutUinput?.reason).toMatch(/headless/);
  expect(second.channel).toBe(first.channel);
  device.closed = true;
  await chooser.choose();
  expect(open).toHaveBeenCalledTimes(2);
});

test("with neither channel, both reasons are given", async () => {
  await expect(headless(() => Promise.reject(new Error("No XTEST."))).choose()).rejects.toMatchObject({
    kind: "input_unavailable",
    message: expect.stringMatching(/No XTEST.*headless/),
  });
});
