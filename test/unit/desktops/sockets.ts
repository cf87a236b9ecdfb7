import { once } from "node:events";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export async function runtimeFolder() {
  const folder = await mkdtemp(join(tmpdir(), "tp-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function listen(path: string, serve: (socket: Socket) => void = () => {}) {
  await mkdir(dirname(path), { recursive: true });
  const server = createServer((socket) => serve(socket.on("error", () => {}))).listen(path);
  onTestFinished(() => void server.close());
  await once(server, "listening");
}
