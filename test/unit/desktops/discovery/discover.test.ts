import { link, symlink, utimes, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { once } from "node:events";
import { expect, test } from "vitest";
import { discoverDesktop } from "../../../../src/desktops/discovery/discover.js";
import { listen, runtimeFolder } from "../sockets.js";

async function hyprland(runtime: string, signature: string, display: string) {
  await listen(`${runtime}/${display}`);
  await listen(`${runtime}/hypr/${signature}/.socket2.sock`);
  await writeFile(`${runtime}/hypr/${signature}/hyprland.lock`, `99999999\n${display}\n`);
}

/** What a compositor that crashed leaves behind. */
async function staleSocket(path: string) {
  const server = createServer().listen(`${path}~`);
  await once(server, "listening");
  await link(`${path}~`, path);
  await once(server.close(), "close");
}

test("every way to one desktop gives the same address", async () => {
  const XDG_RUNTIME_DIR = await runtimeFolder();
  await hyprland(XDG_RUNTIME_DIR, "abc", "wayland-1");
  await staleSocket(`${XDG_RUNTIME_DIR}/wayland-0`);
  await symlink("wayland-1", `${XDG_RUNTIME_DIR}/alias`);
  for (const env of [
    {},
    { WAYLAND_DISPLAY: "wayland-1" },
    { WAYLAND_DISPLAY: `${XDG_RUNTIME_DIR}/alias` },
    { HYPRLAND_INSTANCE_SIGNATURE: "abc" },
    { WAYLAND_DISPLAY: "wayland-1", SWAYSOCK: `${XDG_RUNTIME_DIR}/left-by-an-earlier-login`, DISPLAY: "remote:10" },
  ]) {
    expect(await discoverDesktop({ XDG_RUNTIME_DIR, ...env })).toEqual({
      kind: "hyprland",
      id: "wayland-1",
      pid: 99999999,
      env: {
        XDG_RUNTIME_DIR,
        WAYLAND_DISPLAY: "wayland-1",
        HYPRLAND_INSTANCE_SIGNATURE: "abc",
        DBUS_SESSION_BUS_ADDRESS: `unix:path=${XDG_RUNTIME_DIR}/bus`,
      },
    });
  }
});

test.each([
  { WAYLAND_DISPLAY: "wayland-0" },
  { HYPRLAND_INSTANCE_SIGNATURE: "dead" },
  { HYPRLAND_INSTANCE_SIGNATURE: "dead", WAYLAND_DISPLAY: "wayland-1" },
  { SWAYSOCK: "/nonexistent/sway.sock" },
  { DISPLAY: "remote:10" },
])("%o does not lead to the desktop that is running", async (env) => {
  const XDG_RUNTIME_DIR = await runtimeFolder();
  await hyprland(XDG_RUNTIME_DIR, "abc", "wayland-1");
  await staleSocket(`${XDG_RUNTIME_DIR}/wayland-0`);
  await expect(discoverDesktop({ XDG_RUNTIME_DIR, ...env })).rejects.toMatchObject({
    kind: "no_desktop",
    message: expect.stringContaining(Object.keys(env)[0]!),
  });
});

test("with no desktop, or two, the error says what to set", async () => {
  const XDG_RUNTIME_DIR = await runtimeFolder();
  const refusal = (fix: RegExp) => ({ kind: "no_desktop", fix: expect.stringMatching(fix) });
  await expect(discoverDesktop({ XDG_RUNTIME_DIR })).rejects.toMatchObject(refusal(/WAYLAND_DISPLAY/));
  await hyprland(XDG_RUNTIME_DIR, "abc", "wayland-1");
  await hyprland(XDG_RUNTIME_DIR, "def", "wayland-2");
  await expect(discoverDesktop({ XDG_RUNTIME_DIR })).rejects.toMatchObject(refusal(/wayland-1.*wayland-2/));
});

test("a compositor without a backend is a bare desktop, whatever its parent left in the environment", async () => {
  const XDG_RUNTIME_DIR = await runtimeFolder();
  await hyprland(XDG_RUNTIME_DIR, "abc", "wayland-1");
  await listen(`${XDG_RUNTIME_DIR}/wayland-2`);
  await utimes(`${XDG_RUNTIME_DIR}/wayland-1`, 0, 0);
  const env = { XDG_RUNTIME_DIR, WAYLAND_DISPLAY: "wayland-2", HYPRLAND_INSTANCE_SIGNATURE: "abc" };
  expect(await discoverDesktop(env)).toMatchObject({ kind: "bare", id: "wayland-2" });
});
