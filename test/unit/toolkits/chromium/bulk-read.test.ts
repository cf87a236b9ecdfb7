import { expect, test, vi } from "vitest";
import { Node } from "../../../../src/accessibility/node.js";
import { noteWalk, rootForWalk } from "../../../../src/toolkits/chromium/bulk-read.js";
import { CallError, type MethodCall } from "../../../../src/transport/dbus.js";

test("a page that did not list itself in time is not asked to again", async () => {
  const read = vi.fn((call: MethodCall) => Promise.reject(new CallError("timeout", call, "no answer")));
  const peer = { name: ":1.7", read };
  const node = new Node(peer, "/frame");
  const frame = { node, cache: { services: { progress: { signal: new AbortController().signal } } } };
  const button = { space: { document: new Node(peer, "/page") }, node: { role: async () => 43 } };
  await noteWalk(frame, Array(500).fill(button), false, true);

  await expect(rootForWalk(frame, true)).rejects.toMatchObject({ fault: "timeout" });
  expect(await rootForWalk(frame, true)).toBe(node);
  expect(read).toHaveBeenCalledOnce();
});
