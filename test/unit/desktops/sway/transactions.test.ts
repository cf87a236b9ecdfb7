import { expect, test } from "vitest";
import { Transactions } from "../../../../src/desktops/sway/transactions.js";

const event = (change: string, id = 7) => ({ change, container: { id } });

test("the pointer is held back after a change of the layout, and not after one of the focus or a title", () => {
  const transactions = new Transactions(3000);
  for (const change of ["focus", "title"]) transactions.hear(event(change), 1000);
  expect(transactions.leftMs(1000)).toBe(0);
  transactions.hear(event("new"), 1000);
  expect([1050, 1200].map((now) => transactions.leftMs(now))).toEqual([150, 0]);
  transactions.hear(event("close"), 2000);
  expect(transactions.leftMs(2000)).toBe(200);
});

test("a window that goes as soon as it came holds the pointer back for all of sway's time", () => {
  const transactions = new Transactions(3000);
  transactions.hear(event("new"), 1000);
  transactions.hear(event("close"), 1010);
  transactions.hear(event("move", 8), 1020);
  expect(transactions.leftMs(1210)).toBe(3000);
});

test("a call that is cancelled does not wait for the hold to end", async () => {
  const transactions = new Transactions(60_000);
  for (const change of ["new", "close"]) transactions.hear(event(change), performance.now());
  const call = new AbortController();
  const held = transactions.untilOver(() => Promise.reject(new Error("not asked for")), call.signal);
  call.abort(new Error("cancelled"));
  await expect(held).rejects.toThrow("cancelled");
});
