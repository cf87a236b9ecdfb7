import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { isOwnUser } from "../../../src/frontends/watch/access.js";
import { serveView } from "../../../src/frontends/watch/server.js";

/** A live view whose VNC server is an echo. */
async function view() {
  const folder = mkdtempSync(join(tmpdir(), "truepoint-test-"));
  const vncSocket = join(folder, "vnc");
  const echo = createServer((socket) => socket.on("error", () => {}).pipe(socket)).listen(vncSocket);
  const switched: string[] = [];
  const state = async (operation?: string) => {
    if (operation) switched.push(operation);
    return { name: "work", control: false, paused: false, acts: [] };
  };
  const server = await serveView({ vncSocket, state }, 0);
  onTestFinished(() => {
    server.close();
    echo.close();
    rmSync(folder, { recursive: true });
  });
  const { origin, pathname, port } = new URL(server.url);
  const status = async (method: string, path: string, headers = {}) => {
    const [response] = await once(request(origin, { method, path, headers, agent: false }).end(), "response");
    return response.resume().statusCode;
  };
  return { url: server.url, origin, base: pathname, port, status, switched };
}

test("a request needs the token, the server's own host and, to change anything, its own origin", async () => {
  const { origin, base, port, status, switched } = await view();
  expect(base).toMatch(/^\/[\w-]{32}\/$/);
  expect(await status("GET", `${base}state`)).toBe(200);
  expect(await status("GET", `${base}state`, { host: `localhost:${port}` })).toBe(200);
  for (const path of ["/", "/state", `/${"a".repeat(32)}/state`, `${base.slice(0, -2)}/state`])
    expect(await status("GET", path), path).toBe(403);
  expect(await status("GET", `${base}state`, { host: `other.invalid:${port}` })).toBe(403);
  expect(await status("GET", `${base}state`, { origin: "http://other.invalid" })).toBe(403);
  for (const headers of [{}, { origin: "null" }, { origin: "http://127.0.0.1:1" }])
    expect(await status("POST", `${base}resume`, headers)).toBe(403);
  for (const path of ["resume", "../package.json"]) expect(await status("GET", base + path)).toBe(404);
  expect(await status("POST", `${base}pause`, { origin })).toBe(200);
  expect(switched).toEqual(["pause"]);
});

test("only the page itself reaches the VNC server", async () => {
  const { url, origin } = await view();
  for (const [address, options] of [
    [`${url}vnc`, {}],
    [`${url}vnc`, { origin: "http://other.invalid" }],
    [`${origin}/vnc`, { origin }],
  ] as const) {
    await expect(once(new WebSocket(address, options), "open")).rejects.toThrow("403");
  }
  const page = new WebSocket(`${url}vnc`, { origin });
  await once(page, "open");
  page.send("RFB");
  expect(String((await once(page, "message"))[0])).toBe("RFB");
});

test("another user is refused, even with the token", async () => {
  const { base, status } = await view();
  const uid = process.getuid!();
  const other = vi.spyOn(process, "getuid").mockReturnValue(uid + 1);
  onTestFinished(() => other.mockRestore());
  expect(await status("GET", `${base}state`)).toBe(403);
  expect(isOwnUser({} as Socket)).toBe(false);
});
