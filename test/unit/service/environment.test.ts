import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { serviceEnvironment } from "../../../src/service/environment.js";
import { fakeBus } from "../transport/fake-bus.js";

async function environment(manager: string[], pid: number | null = null) {
  const bus = await fakeBus((call) => call.reply("v", ["as", manager]));
  const env = { XDG_RUNTIME_DIR: "/nonexistent", WAYLAND_DISPLAY: "wayland-1", DBUS_SESSION_BUS_ADDRESS: bus.address };
  const caller = { SOME_TOKEN: "secret", PATH: "/caller/bin", TRUEPOINT_APP_TIMEOUT: "9s" };
  return serviceEnvironment({ kind: "bare", id: "wayland-1", pid, env }, caller);
}

test("where the compositor cannot be read, the user manager's variables count, and one of the caller's", async () => {
  const env = await environment(["WAYLAND_DISPLAY=wayland-1", "XDG_DATA_DIRS=/flatpak", "A=b=c", "NODE_OPTIONS=-r x"]);
  expect(env).toMatchObject({ XDG_DATA_DIRS: "/flatpak", A: "b=c", TRUEPOINT_APP_TIMEOUT: "9s" });
  expect(JSON.stringify(env)).not.toMatch(/secret|caller|NODE_OPTIONS/);
});

test.each([["WAYLAND_DISPLAY=wayland-0"], ["DISPLAY=:0"]])(
  "a user manager with %s is another desktop's",
  async (name) => {
    const env = await environment([name, "XDG_CURRENT_DESKTOP=Other"]);
    expect(env).toMatchObject({ WAYLAND_DISPLAY: "wayland-1", PATH: expect.stringContaining("/usr/bin") });
    expect(env).not.toHaveProperty("XDG_CURRENT_DESKTOP");
  },
);

test("the compositor's variables come first, without those of the desktop around it or of its own unit", async () => {
  const own = { PATH: "/profile/bin", WAYLAND_DISPLAY: "outer", DISPLAY: ":77", NOTIFY_SOCKET: "/outer" };
  const compositor = spawn("/bin/cat", { env: own });
  onTestFinished(() => void compositor.kill());
  compositor.stdin.write("running");
  await once(compositor.stdout, "data");
  const env = await environment(["WAYLAND_DISPLAY=wayland-1", "PATH=/usr/bin", "LANG=de_DE.UTF-8"], compositor.pid);
  expect(env).toMatchObject({ PATH: "/profile/bin", LANG: "de_DE.UTF-8", WAYLAND_DISPLAY: "wayland-1" });
  expect(JSON.stringify(env)).not.toMatch(/outer|:77/);
});
