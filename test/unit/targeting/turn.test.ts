import { setImmediate as settled } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turn } from "../../../src/targeting/tree/turn.js";

test("a call keeps its turn until all its work is done, and can take it twice", async () => {
  const [first, second] = [new Turn(), new Turn()];
  const order: string[] = [];
  let waiting = Promise.resolve();
  await first.keptFor(async () => {
    await first.keptFor(() => first.take());
    waiting = second.keptFor(() => second.take()).then(() => void order.push("second"));
    await first.keptFor(() => first.take());
    await settled();
    order.push("first");
  });
  await waiting;
  expect(order).toEqual(["first", "second"]);
});

test("work that fails ends its turn, and what is left of it takes no other", async () => {
  const [first, second] = [new Turn(), new Turn()];
  const failing = first.keptFor(() => first.take().then(() => Promise.reject(new Error("gone"))));
  await expect(failing).rejects.toThrow("gone");
  await first.take();
  await expect(second.keptFor(() => second.take().then(() => "read"))).resolves.toBe("read");
});
