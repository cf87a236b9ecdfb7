import { EventEmitter } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ScriptSession } from "../../../../src/desktops/kde/script-session.js";
import type { Bus } from "../../../../src/transport/dbus.js";

// The unit tests run before anything is built.
vi.mock("../../../../src/base/package.js", () => ({ builtFile: () => "/dev/null" }));

const kwin = ":1.5";

function start() {
  vi.useFakeTimers();
  const runtime = mkdtempSync(join(tmpdir(), "truepoint-test-"));
  onTestFinished(() => (vi.useRealTimers(), rmSync(runtime, { recursive: true })));
  const bus = Object.assign(new EventEmitter(), { name: ":1.9", call: vi.fn(), reply: vi.fn(), refuse: vi.fn() });
  const session = new ScriptSession(bus as unknown as Bus, kwin, runtime);
  const path = `/${bus.call.mock.calls[0][0].body[1]}`;
  const report = (outcomes: unknown[], sender = kwin) =>
    bus.emit("call", { sender, path, body: [JSON.stringify(outcomes)] });
  const requests = () => bus.reply.mock.calls.map(([, , [text]]) => JSON.parse(text));
  return { session, bus, report, requests, files: () => readdirSync(runtime) };
}

test("requests keep their order, and only KWin is heard", async () => {
  const { session, bus, report, requests, files } = start();
  const answers = Promise.all([session.ask(["pointer", []]), session.ask(["close", ["7"]])]);
  report([], ":1.66");
  expect([requests(), bus.refuse.mock.calls.length]).toEqual([[], 1]);
  report([]);
  expect(requests()).toEqual([
    [
      ["pointer", []],
      ["close", ["7"]],
    ],
  ]);
  report([{ result: "forged" }], ":1.66");
  report([{ result: 1 }, { error: "closed" }]);
  expect(await answers).toEqual([{ result: 1 }, { error: "closed" }]);
  expect(files()).toEqual([]);
});

test("an idle script is sent away before KWin gives up on its call", async () => {
  const { session, report, requests } = start();
  report([]);
  await vi.advanceTimersByTimeAsync(24_000);
  expect([requests(), session.usable]).toEqual([[[]], false]);
});

test("a script that never calls fails the request, and leaves no file", async () => {
  const { session, files } = start();
  const failure = session.ask(["pointer", []]).catch((error) => error);
  await vi.advanceTimersByTimeAsync(15_000);
  expect(await failure).toMatchObject({ kind: "timeout" });
  expect(files()).toEqual([]);
});
