import type { Socket } from "node:net";
import { pollUntil } from "../../base/time.js";
import { DescriptorSocket } from "../../transport/descriptor-socket.js";
import { replyTimeoutMs, silent, unreachable } from "./replies.js";

/** One request on a connection of its own. The reply ends with the connection, or once it has `lengthOf` its start. */
export async function exchange(
  who: string,
  path: string,
  request: Buffer,
  lengthOf: (start: Buffer) => number = () => Infinity,
): Promise<Buffer> {
  let reply: Promise<Buffer> | undefined;
  await pollUntil(() => {
    const socket = send(who, path, request);
    if (socket) reply = receive(who, socket, lengthOf);
    return socket !== null;
  }, replyTimeoutMs);
  return reply ?? Promise.reject(silent(who));
}

/**
 * Hyprland stops drawing from the moment it accepts a connection until the request arrives. Node's own sockets write a
 * turn of the event loop after they connect, however long that takes. Null while the listener's backlog is full.
 */
function send(who: string, path: string, request: Buffer): Socket | null {
  let socket: DescriptorSocket | undefined;
  try {
    socket = new DescriptorSocket(path);
    socket.send(request);
    return socket.intoStream();
  } catch (error) {
    socket?.close();
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") return null;
    throw unreachable(who, error);
  }
}

function receive(who: string, socket: Socket, lengthOf: (start: Buffer) => number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(silent(who));
      socket.destroy();
    }, replyTimeoutMs);
    let reply = Buffer.alloc(0);
    socket.on("data", (chunk) => {
      reply = Buffer.concat([reply, chunk]);
      if (reply.length >= lengthOf(reply)) socket.destroy();
    });
    socket.on("error", (error) => reject(unreachable(who, error)));
    socket.on("close", () => {
      clearTimeout(timer);
      if (reply.length > 0) resolve(reply);
      else reject(unreachable(who, "it closed the connection without an answer"));
    });
  });
}
