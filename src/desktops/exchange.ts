import { connect } from "node:net";
import { replyTimeoutMs, silent, unreachable } from "./replies.js";

/** One request on a connection of its own. The reply ends with the connection, or once it has `lengthOf` its start. */
export function exchange(
  who: string,
  path: string,
  request: Buffer,
  lengthOf: (start: Buffer) => number = () => Infinity,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const socket = connect(path);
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
    socket.write(request);
  });
}
