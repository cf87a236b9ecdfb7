import { expect, onTestFinished, test, vi } from "vitest";
import { Accessibility } from "../../../src/accessibility/accessibility.js";
import { doAction } from "../../../src/accessibility/commands.js";
import { Node } from "../../../src/accessibility/node.js";
import { Peer, rootPath } from "../../../src/accessibility/peer.js";
import { Bus } from "../../../src/transport/dbus.js";
import { type Call, fakeBus } from "../transport/fake-bus.js";

async function app(timeoutMs: number, onCall?: (call: Call) => void) {
  const { address, calls } = await fakeBus(onCall);
  const bus = await Bus.open(address);
  const peerOf = (name: string): Peer => new Peer(bus, name, timeoutMs, peerOf);
  const peer = peerOf(":1.7");
  return { calls, peer, node: (path = "/node") => new Node(peer, path) };
}

test("a frozen app gets a bounded number of calls, then only a probe, and is used again once it answers", async () => {
  let frozen = true;
  const { calls, node } = await app(300, (call) => frozen || call.reply("u", 43));
  const outcomes = await Promise.allSettled(Array.from({ length: 1000 }, () => node().role()));
  expect(new Set(outcomes.map(({ status }) => status))).toEqual(new Set(["rejected"]));
  await expect(node().role()).rejects.toThrow("stopped answering");
  await expect.poll(() => calls.at(-1)?.path).toBe(rootPath);
  expect(calls).toHaveLength(128 + 1);

  frozen = false;
  calls.at(-1)?.reply("u", 75);
  await expect.poll(() => node().role()).toBe(43);
});

/** Its role is 1 through the bus. */
async function appAt(address: string) {
  const connecting = await app(5000, (call) =>
    call.member === "GetApplicationBusAddress" ? call.reply("s", address) : call.reply("u", 1),
  );
  await Promise.all([connecting.peer.connectDirectly(), connecting.peer.connectDirectly()]);
  expect(connecting.calls.splice(0)).toHaveLength(1);
  return connecting;
}

test("an app's own socket takes reads, but neither actions nor reads of the root", async () => {
  const direct = await fakeBus((call) => call.reply("u", 2));
  const { node, calls } = await appAt(direct.address);
  expect([await node().role(), await node(rootPath).role()]).toEqual([2, 1]);
  await doAction((_, call) => call(), node(), 0);
  expect(calls.map(({ member }) => member)).toEqual(["GetRole", "DoAction"]);
  expect(direct.calls).toHaveLength(1);
});

test("where handlers block, each action gets a connection of its own, and only so many are opened", async () => {
  const direct = await fakeBus((call) => call.reply("b", true));
  const { peer, node, calls } = await appAt(direct.address);
  peer.separateCommands();
  for (let count = 0; count < 20; count++) await doAction((_, call) => call(), node(), 0);
  expect(calls.map(({ member }) => member)).toEqual(Array(16).fill("GetApplicationBusAddress"));
  expect(direct.calls).toHaveLength(20);
});

test("a read that is cut off on an app's own socket goes through the bus, and so do later ones", async () => {
  const direct = await fakeBus(() => direct.die());
  const { node, peer } = await appAt(direct.address);
  expect(await node().role()).toBe(1);
  await peer.connectDirectly();
  expect(await node().role()).toBe(1);
  expect(direct.calls).toHaveLength(1);
});

test.for(["", "unix:path=/nonexistent/socket"])(
  "an app whose socket is %j is read through the bus",
  async (address) => {
    const { node } = await appAt(address);
    expect(await node().role()).toBe(1);
  },
);

test("an app's own socket is closed when the bus ends", async () => {
  const direct = await fakeBus((call) => call.reply("u", 2));
  const bus = await fakeBus((call) => {
    if (call.member === "GetChildren") call.reply("a(so)", [[":1.7", rootPath]]);
    else if (call.member === "GetApplicationBusAddress") call.reply("s", direct.address);
    else call.reply();
  });
  const [{ peer }] = await new Accessibility({ AT_SPI_BUS_ADDRESS: bus.address }, 5000).applications();
  await peer.connectDirectly();
  const role = () => new Node(peer, "/node").role().catch(({ fault }) => fault);
  expect(await role()).toBe(2);
  bus.die();
  await expect.poll(role).toBe("closed");
});

test("a node that has gone reads as defunct and empty", async () => {
  const { node } = await app(5000, (call) => call.refuse("org.freedesktop.DBus.Error.UnknownObject"));
  expect((await node().states()).has("defunct")).toBe(true);
  expect([await node().children(), await node().extents("window")]).toEqual([[], null]);
});

test("children named by a well-known bus name are asked at its owner, and the null object is left out", async () => {
  const references = [
    ["org.webkit.Page", "/page"],
    ["", "/org/a11y/atspi/null"],
  ];
  const { calls, node } = await app(5000, (call) =>
    call.member === "GetNameOwner"
      ? call.reply("s", ":1.9")
      : call.path === "/page"
        ? call.reply("u", 95)
        : call.reply("a(so)", references),
  );
  const children = await node().children();
  expect(await Promise.all(children.map((child) => child.role()))).toEqual([95]);
  expect(calls.at(-1)).toMatchObject({ destination: ":1.9" });
});

test.for([[[-1, -1, -1, -1]], [[-2147483648, -2147483648, 1, 1]]])("the extents %j are no place", async ([extents]) => {
  const { node } = await app(5000, (call) => call.reply("(iiii)", extents));
  expect(await node().extents("window")).toBeNull();
});

test("a registry that never answers gives an error with a fix", async () => {
  const { address } = await fakeBus((call) => call.member === "AddMatch" && call.reply());
  const accessibility = new Accessibility({ AT_SPI_BUS_ADDRESS: address }, 20);
  await expect(accessibility.applications()).rejects.toMatchObject({ kind: "accessibility_not_enabled" });
  accessibility.close();
});

test("a bus that never greets is waited for only once", async () => {
  const { address } = await fakeBus(undefined, { greets: false });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const accessibility = new Accessibility({ AT_SPI_BUS_ADDRESS: address }, 20);
  const first = accessibility.applications().catch((error) => error);
  await vi.runOnlyPendingTimersAsync();
  expect(await first).toMatchObject({ kind: "accessibility_not_enabled" });
  await expect(accessibility.applications()).rejects.toMatchObject({ kind: "accessibility_not_enabled" });
  accessibility.close();
});

test("an app that the registry leaves out is listed for as long as it is on the bus", async () => {
  let listed = [":1.7", ":1.8"];
  const { address } = await fakeBus((call) => {
    if (call.member === "GetChildren")
      call.reply(
        "a(so)",
        listed.map((name) => [name, rootPath]),
      );
    else if (call.member === "NameHasOwner") call.reply("b", call.body?.[0] === ":1.7");
    else call.reply();
  });
  const accessibility = new Accessibility({ AT_SPI_BUS_ADDRESS: address }, 5000);
  expect(await accessibility.applications()).toHaveLength(2);
  listed = [];
  expect((await accessibility.applications()).map(({ peer }) => peer.name)).toEqual([":1.7"]);
  accessibility.close();
});
