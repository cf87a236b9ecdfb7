import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeMessage, splitMessages, stringAt } from "../../../src/transport/wayland-wire.js";
import { WaylandClient } from "../../../src/transport/wayland.js";
import { listen, runtimeFolder } from "../desktops/sockets.js";

test("messages survive being cut anywhere", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme" })), fc.nat(200), (texts, cut) => {
      const bytes = Buffer.concat(texts.map((text, index) => encodeMessage(index, 3, [7, text])));
      const first = splitMessages(bytes.subarray(0, cut));
      const second = splitMessages(Buffer.concat([first.rest, bytes.subarray(cut)]));
      expect([...first.messages, ...second.messages].map(({ body }) => stringAt(body, 4))).toEqual(texts);
    }),
    { seed: 1 },
  );
});

test.each([
  ["stays silent", null, /did not answer/],
  ["hangs up", Buffer.alloc(0), /connection failed/],
  ["reports an error", encodeMessage(1, 0, [1, 0, "not allowed"]), /not allowed/],
])("a compositor that %s fails the round trip", async (_, reply, message) => {
  const path = `${await runtimeFolder()}/wayland-0`;
  await listen(path, (socket) => socket.once("data", () => reply && socket.end(reply)));
  await expect(WaylandClient.connect(path, reply ? 5000 : 100)).rejects.toThrow(message);
});
