import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/**
 * The far end sees `socket` close `seconds` after this process has closed it or died. A shell holds a copy of it, and
 * counts from the end of its pipe. It has a session of its own, so that Ctrl+C does not reach it.
 */
export function linger(socket: Socket, seconds: number): void {
  const shell = spawn("/bin/sh", ["-c", `read -r _; exec sleep ${seconds}`], {
    cwd: "/",
    stdio: ["pipe", "ignore", "ignore", socket],
    detached: true,
  });
  shell.on("error", console.error).unref();
  (shell.stdin as Socket | null)?.unref();
  // Node stops reading a socket that it has handed to a child.
  socket.resume().once("close", () => shell.stdin?.destroy());
}
