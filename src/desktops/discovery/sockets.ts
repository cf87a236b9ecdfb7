import { stat } from "node:fs/promises";
import { connect } from "node:net";
import { realpathSync } from "node:fs";
import { resolve } from "node:path";

export function waylandSocket(runtime: string, display: string): string {
  return realPath(resolve(runtime, display));
}

export function realPath(path: string): string {
  try {
    // Unlike the plain one, this does not stat: see `statSocket`.
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** The kernel answers for the listener, so this does not wait for a busy compositor. */
export function isListening(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path);
    socket.once("connect", () => {
      socket.destroy();
      resolve(true);
    });
    // A full backlog still means that something listens.
    socket.once("error", (error: NodeJS.ErrnoException) => resolve(error.code === "EAGAIN"));
  });
}

/**
 * After a synchronous stat of a socket, Node's `realpathSync` stops following links, and its module loader then loads
 * linked packages twice and broken. So sockets are only ever examined asynchronously.
 */
export async function statSocket(socket: string): Promise<{ inode: number; madeAt: number }> {
  const file = await stat(socket).catch(() => null);
  return { inode: file?.ino ?? 0, madeAt: file?.mtimeMs ?? 0 };
}
