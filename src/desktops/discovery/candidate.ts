import { stat } from "node:fs/promises";
import { connect } from "node:net";
import type { DesktopKind } from "../desktop.js";

/** A live display server. */
export interface Candidate {
  /** Null for a Wayland compositor that has no backend. */
  readonly kind: DesktopKind | null;
  /** What to call it in a message. */
  readonly label: string;
  readonly id: string;
  readonly pid: number | null;
  /** When its socket was made. */
  readonly since: number;
  /** The variables that name it. The first is enough to choose it. */
  readonly env: Record<string, string>;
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
export async function examine(socket: string): Promise<{ inode: number; madeAt: number }> {
  const file = await stat(socket).catch(() => null);
  return { inode: file?.ino ?? 0, madeAt: file?.mtimeMs ?? 0 };
}
