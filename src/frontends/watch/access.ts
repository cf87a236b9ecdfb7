import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { readText } from "../../base/files.js";

/** The part of a request's path after the token, or null if the request is refused. */
export function admittedPath({ url = "", method, headers, socket }: IncomingMessage, token: string): string | null {
  const { host = "", origin, upgrade } = headers;
  // A web page can have a name of its own resolve to this machine.
  if (![`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`].includes(host)) return null;
  // A browser leaves the origin out only of a plain GET.
  const needsOrigin = origin !== undefined || method !== "GET" || upgrade !== undefined;
  if (needsOrigin && origin !== `http://${host}`) return null;
  const prefix = Buffer.from(`/${token}/`);
  const given = Buffer.from(url).subarray(0, prefix.length);
  return given.length === prefix.length && timingSafeEqual(given, prefix) ? url.slice(prefix.length) : null;
}

/**
 * Whether the far end of a connection on the loopback belongs to this user. The token is on the browser's command line,
 * which other users of the machine can read.
 */
export function isOwnUser({ remoteAddress, remotePort = 0, localPort = 0 }: Socket): boolean {
  const end = (port: number): string => `\\w*0100007F:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  // 01 is the state of an established connection. The kernel gives a closed one to root.
  const row = new RegExp(`: ${end(remotePort)} ${end(localPort)} 01(?: +\\S+){3} +${process.getuid?.()} `);
  return (
    remoteAddress === "127.0.0.1" && ["tcp", "tcp6"].some((table) => row.test(readText(`/proc/net/${table}`) ?? ""))
  );
}
