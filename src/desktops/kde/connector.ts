import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync } from "node:fs";
import { homedir } from "node:os";
import { getSystemErrorName } from "node:util";
import { withDeadline } from "../../base/deadline.js";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { runSetup } from "../../installer/check.js";
import { newSocket, socketAddress } from "../../transport/descriptor-socket.js";
import { replyTimeoutMs, silent, unreachable } from "../ipc/replies.js";
import { connectorName, connectorPath } from "./entries.js";

export function notGranted(what: string, cause?: unknown): TruepointError {
  const why = cause ? `: ${messageOf(cause)}` : "";
  return new TruepointError("permission_denied", `KWin does not let truepoint ${what} yet${why}.`, {
    fix: `${runSetup} It installs ${connectorPath(homedir())}, and a desktop entry that grants this to that program alone.`,
    cause,
  });
}

/**
 * Runs `work` with a socket that the connector has connected to `path`, and that is `work`'s to close. The grant ends
 * with the connector's process, which lives no longer than `work`. `what` completes "let truepoint ...".
 */
export async function withGrant<T>(
  what: string,
  path: string,
  work: (socket: number) => Promise<T>,
  program: string = connectorPath(homedir()),
): Promise<T> {
  const socket = newSocket();
  const connector = spawn(program, [], { cwd: "/", env: {}, stdio: ["pipe", "pipe", "ignore", socket] });
  try {
    try {
      await once(connector, "spawn").catch((cause: unknown) => Promise.reject(notGranted(what, cause)));
      connector.stdin?.on("error", () => {}).write(socketAddress(path));
      const answer = connector.stdout?.[Symbol.asyncIterator]().next() as Promise<IteratorResult<Buffer>>;
      const { done, value } = await withDeadline(answer, replyTimeoutMs, () => silent(connectorName));
      if (done) throw notGranted(what, `${program} is damaged`);
      if (value[0] !== 0) throw unreachable(path, getSystemErrorName(value.readInt8()));
    } catch (error) {
      closeSync(socket);
      throw error;
    }
    return await work(socket);
  } finally {
    connector.stdin?.destroy();
    connector.stdout?.destroy();
  }
}
