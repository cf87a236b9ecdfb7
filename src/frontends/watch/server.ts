import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { createWebSocketStream, WebSocketServer } from "ws";
import { builtFile } from "../../base/package.js";
import { messageOf, TruepointError } from "../../contract/errors.js";
import type { Switch } from "../client/pause.js";
import { admittedPath, isOwnUser } from "./access.js";
import type { ViewState } from "./state.js";

/** What a live view shows. */
export interface Watched {
  /** The Unix socket of its VNC server. */
  readonly vncSocket: string;
  /** Sets the pause switch first, if it is told to. */
  state(operation?: Switch): Promise<ViewState>;
}

export interface ViewServer {
  /** It has the token in it. */
  readonly url: string;
  close(): void;
}

type Reply = [status: number, type: string, body: string | Buffer];

const files = new Map([
  ["", ["index.html", "text/html"]],
  ["style.css", ["style.css", "text/css"]],
  ["main.js", ["main.js", "text/javascript"]],
]);

const headers = {
  "content-security-policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'",
  "permissions-policy": "clipboard-read=(), clipboard-write=()",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** Serves the page on the loopback. Port 0 is any that is free. */
export async function serveView(watched: Watched, port: number): Promise<ViewServer> {
  const token = randomBytes(24).toString("base64url");
  const sockets = new Set<Socket>();
  const strangers = new WeakSet<Socket>();
  const pathOf = (request: IncomingMessage): string | null =>
    strangers.has(request.socket) ? null : admittedPath(request, token);

  const server = createServer((request, response) => {
    void reply(watched, request.method, pathOf(request))
      .catch((error: unknown): Reply => [503, "text/plain", messageOf(error)])
      .then(([status, type, body]) =>
        response.writeHead(status, { ...headers, "content-type": `${type}; charset=utf-8` }).end(body),
      );
  });
  server.on("connection", (socket) => {
    if (!isOwnUser(socket)) strangers.add(socket);
    sockets.add(socket.on("error", () => {}).once("close", () => sockets.delete(socket)));
  });
  const webSockets = new WebSocketServer({ noServer: true });
  server.on("upgrade", (request, socket, head) => {
    if (pathOf(request) !== "vnc") return void socket.end("HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n");
    webSockets.handleUpgrade(request, socket, head, (webSocket) => {
      const page = createWebSocketStream(webSocket);
      pipeline(page, connect(watched.vncSocket), page, () => webSocket.terminate());
    });
  });

  await once(server.listen(port, "127.0.0.1"), "listening").catch((cause: unknown) => {
    throw new TruepointError("platform", `The live view cannot listen on port ${port}: ${messageOf(cause)}.`, {
      fix: "Give another --port, or none for any that is free.",
      cause,
    });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

async function reply(watched: Watched, method: string | undefined, path: string | null): Promise<Reply> {
  if (path === null)
    return [403, "text/plain", "Open the address that `truepoint desktop watch` printed, as the same user."];
  const state = async (operation?: Switch): Promise<Reply> => [
    200,
    "application/json",
    JSON.stringify(await watched.state(operation)),
  ];
  if (method === "POST" && (path === "pause" || path === "resume")) return state(path);
  if (method === "GET" && path === "state") return state();
  const [file, type = ""] = (method === "GET" && files.get(path)) || [];
  return file
    ? [200, type, await readFile(builtFile(`live-view/${file}`))]
    : [404, "text/plain", "There is no such page."];
}
