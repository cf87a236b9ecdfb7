import { expect, test, vi } from "vitest";
import { Node } from "../../../../src/accessibility/node.js";
import type { Peer } from "../../../../src/accessibility/peer.js";
import type { Frame } from "../../../../src/targeting/binding/bind.js";
import { rootOf } from "../../../../src/targeting/bulk.js";
import { Memory } from "../../../../src/targeting/memory.js";
import { CallError, type MethodCall } from "../../../../src/transport/dbus.js";

test("a page that did not list itself in time is not asked to again", async () => {
  const read = vi.fn((call: MethodCall) => Promise.reject(new CallError("timeout", call, "no answer")));
  const peer = { name: ":1.7", read } as unknown as Peer;
  const [node, memory] = [new Node(peer, "/frame"), new Memory()];
  memory.pages.set(node.id, { document: new Node(peer, "/page"), roleCounts: [[43, 500]] });
  const cache = { services: { memory, progress: { signal: new AbortController().signal } } };
  const frame = { toolkit: "chromium", node, cache } as unknown as Frame;

  await expect(rootOf(frame)).rejects.toMatchObject({ fault: "timeout" });
  expect(await rootOf(frame)).toBe(node);
  expect(read).toHaveBeenCalledOnce();
});
