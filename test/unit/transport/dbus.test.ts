import { expect, test } from "vitest";
import { socketOf } from "../../../src/transport/dbus-address.js";
import { Bus } from "../../../src/transport/dbus.js";
import { fakeBus } from "./fake-bus.js";

const call = (member: string, path = "/a") => ({ destination: ":1.7", path, interface: "a.b", member });

test("a reply and a refusal reach their own calls, over an escaped address", async () => {
  const { address } = await fakeBus((each) => (each.member === "Good" ? each.reply("s", "yes") : each.refuse("a.No")));
  const bus = await Bus.open(address);
  const [bad, good] = [bus.call(call("Bad")), bus.call(call("Good"))];
  await expect(bad).rejects.toMatchObject({ fault: "refused", errorName: "a.No" });
  await expect(good).resolves.toEqual(["yes"]);
});

test("a call that is never answered ends, and its late reply does no harm", async () => {
  const { address, calls } = await fakeBus((each) => each.member === "Quick" && each.reply());
  const bus = await Bus.open(address);
  await expect(bus.call(call("Slow"), 20)).rejects.toMatchObject({ kind: "timeout", fault: "timeout" });
  await expect.poll(() => calls.length).toBe(1);
  calls[0].reply("s", "late");
  await expect(bus.call(call("Quick"))).resolves.toEqual([]);
});

test("when the bus dies, pending and later calls fail", async () => {
  const fake = await fakeBus(() => fake.die());
  const bus = await Bus.open(fake.address);
  await expect(bus.call(call("First"), 60_000)).rejects.toMatchObject({ fault: "closed" });
  await expect(bus.call(call("Second"), 60_000)).rejects.toMatchObject({ fault: "closed" });
});

test("a bad object path is never sent", async () => {
  const { address, calls } = await fakeBus((each) => each.reply());
  const bus = await Bus.open(address);
  await expect(bus.call(call("Bad", "/a//b-c"))).rejects.toMatchObject({ fault: "invalid" });
  await bus.call(call("Good"));
  expect(calls.map(({ member }) => member)).toEqual(["Good"]);
});

test("connecting ends when the bus is silent or absent", async () => {
  const { address } = await fakeBus(undefined, { greets: false });
  await expect(Bus.open(address, 20)).rejects.toThrow("no answer");
  await expect(Bus.open("unix:path=/nonexistent/bus")).rejects.toThrow("ENOENT");
});

test("addresses are decoded, and those that cannot work say why", () => {
  expect(socketOf("tcp:host=x;unix:guid=1,path=/run/a%20b")).toBe("/run/a b");
  expect(socketOf("unix:abstract=/tmp/x", "24.1.0")).toBe("\0/tmp/x");
  expect(() => socketOf("unix:abstract=/tmp/x", "20.20.0")).toThrow("Node 20.20.0 cannot reach");
  expect(socketOf("unix:path=/a%2cb")).toBe("/a,b");
  expect(() => socketOf("autolaunch:")).toThrow("names no Unix socket");
});
