import { expect, onTestFinished, test, vi } from "vitest";
import { queries } from "../../../src/desktops/hyprland/replies.js";
import { doctor } from "../../../src/setup/doctor/doctor.js";
import recorded from "../desktops/hyprland/replies-0.55.json" with { type: "json" };
import { listen } from "../desktops/sockets.js";
import { omarchy } from "./home.js";

/** Omarchy's files, with sockets that give Hyprland's recorded replies. `changed` replaces some, in Latin-1. */
async function withHyprland(changed: Record<string, string>) {
  const machine = omarchy();
  const answers: Record<string, unknown> = { ...recorded, locked: { locked: false }, version: { tag: "v0.55.2" } };
  const usual = Object.entries(queries).map(([name, [request]]) => [`j/${request}`, JSON.stringify(answers[name])]);
  const replies = { ...Object.fromEntries(usual), binds: "", reload: "ok", ...changed };
  await listen(machine.at("/run/hypr/abc/.socket.sock"), (socket) =>
    socket.once("data", (batch) => {
      const requests = String(batch).replace("[[BATCH]]", "").split(";");
      socket.end(requests.map((request) => replies[request] ?? "unknown request").join("\n\n\n"), "latin1");
    }),
  );
  for (const path of ["/run/hypr/abc/.socket2.sock", "/run/wayland-1"]) await listen(machine.at(path));
  machine.write("/run/hypr/abc/hyprland.lock", "0\nwayland-1\n");
  Object.assign(machine.env, {
    WAYLAND_DISPLAY: "wayland-1",
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${machine.at("/run/none")}`,
  });
  // A real grim would wait for the silent socket.
  vi.stubEnv("PATH", machine.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  return machine;
}

test.for([
  ["lua", '{"configProvider": "lua"}', [true, false]],
  ["the old syntax, just after the upgrade to Lua", '{"configProvider": "hyprlang"}', [true, true]],
] as const)("with both config files and Hyprland running on %s", async ([, status, edited]) => {
  const machine = await withHyprland({ "j/status": status });
  machine.write(".config/hypr/hyprland.conf", "");
  await machine.install();
  const configs = ["lua", "conf"].map((syntax) => machine.read(`.config/hypr/hyprland.${syntax}`));
  expect(configs.map((config) => config.includes("truepoint pause"))).toEqual(edited);
});

const titled = (title: string) =>
  JSON.stringify(recorded.clients.map((client) => ({ ...client, title: "TITLE" }))).replaceAll("TITLE", title);

test.for([
  ["a title that is not UTF-8", titled("private \xff\xc3"), "ok"],
  ["a reply that is not JSON", '[{"title": "private"', "fail"],
])("doctor gives no title away after %s", async ([, clients, status]) => {
  const machine = await withHyprland({ "j/clients": clients });
  const result = await doctor(machine.host, () => Promise.reject(new Error("No service.")));
  expect(result.checks[0]).toMatchObject({ id: "desktop", status });
  expect(JSON.stringify(result)).not.toContain("private");
});
