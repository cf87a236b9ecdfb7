import type { Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { openHyprland } from "../../../../src/desktops/hyprland/index.js";
import { queries } from "../../../../src/desktops/hyprland/replies.js";
import { listen, runtimeFolder } from "../sockets.js";
import recorded from "./replies-0.55.json" with { type: "json" };

// Under emulation, an animation can be over before the next request is answered.
test("with animations on, an event from the socket marks windows as moving", async () => {
  const runtime = await runtimeFolder();
  const answers: Record<string, unknown> = { ...recorded, animated: { bool: true } };
  const replies = new Map(Object.entries(queries).map(([name, [request]]) => [`j/${request}`, answers[name]]));
  await listen(`${runtime}/hypr/abc/.socket.sock`, (socket) =>
    socket.once("data", (batch) => {
      const requests = String(batch).replace("[[BATCH]]", "").split(";");
      socket.end(requests.map((request) => JSON.stringify(replies.get(request)) ?? "unknown request").join("\n\n\n"));
    }),
  );
  let events: Socket | undefined;
  await listen(`${runtime}/hypr/abc/.socket2.sock`, (socket) => (events = socket));
  const desktop = openHyprland({
    XDG_RUNTIME_DIR: runtime,
    WAYLAND_DISPLAY: "wayland-1",
    HYPRLAND_INSTANCE_SIGNATURE: "abc",
  });
  onTestFinished(() => desktop.close());

  const moving = async () => (await desktop.scene()).surfaces.some((surface) => surface.moving);
  expect(await moving()).toBe(false);
  events!.write("changefloatingmode>>55a30773dd80,1\n");
  await expect.poll(moving).toBe(true);
});
