import { expect, onTestFinished, test, vi } from "vitest";
import { VirtualKeyboard } from "../../../../src/input/wayland/virtual-keyboard.js";
import { DescriptorSocket } from "../../../../src/transport/descriptor-socket.js";
import { encodeMessage, splitMessages } from "../../../../src/transport/wayland-wire.js";
import { WaylandClient } from "../../../../src/transport/wayland.js";
import { listen, runtimeFolder } from "../../desktops/sockets.js";

test("a virtual keyboard is created in the same write as its keymap, so that no app meets it without one", async () => {
  const path = `${await runtimeFolder()}/wayland-0`;
  const [registry, callback, seat] = [2, 3, 99];
  const offer = encodeMessage(registry, 0, [1, "zwp_virtual_keyboard_manager_v1", 1]);
  await listen(path, (socket) =>
    socket.once("data", () => socket.write(Buffer.concat([offer, encodeMessage(callback, 0, [0])]))),
  );
  const client = await WaylandClient.connect(path);
  const send = vi.spyOn(DescriptorSocket.prototype, "send").mockReturnValue();
  onTestFinished(() => {
    send.mockRestore();
    client.close();
  });

  new VirtualKeyboard(client, seat, { text: () => "the keymap", newState: () => ({}) } as never);

  const [bytes, file] = send.mock.lastCall!;
  const [create, upload] = splitMessages(bytes).messages;
  expect(create!.body.readUInt32LE(0)).toBe(seat);
  expect(upload!.object).toBe(create!.body.readUInt32LE(4));
  expect(String(file)).toBe("the keymap\0");
});
