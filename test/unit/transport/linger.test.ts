import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linger } from "../../../src/transport/linger.js";

test("a lingering socket is still read, and its far end sees it close only after the delay", async () => {
  const path = join(tmpdir(), `truepoint-${randomUUID()}`);
  const server = createServer().listen(path);
  onTestFinished(() => void server.close());
  const near = createConnection(path).on("data", () => {});
  const [[far]] = await Promise.all([once(server, "connection"), once(near, "connect")]);

  linger(near, 0.3);
  far.write("still here");
  expect(String(await once(near, "data"))).toBe("still here");

  const closedAt = performance.now();
  near.destroy();
  await once(far.resume(), "end");
  expect(performance.now() - closedAt).toBeGreaterThanOrEqual(300);
});
