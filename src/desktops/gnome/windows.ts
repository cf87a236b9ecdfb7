import type { WindowManager, Workspace } from "../desktop.js";
import { indexOfWorkspace } from "../windows/requests.js";
import type { ExtensionConnection } from "./connection.js";
import { windowModes } from "./protocol.js";

export function gnomeWindows(connection: () => Promise<ExtensionConnection>): WindowManager {
  async function workspaces(): Promise<Workspace[]> {
    const { count, active } = await (await connection()).call("workspaces");
    return Array.from({ length: count }, (_, index) => ({ name: String(index + 1), active: index === active }));
  }

  return {
    modes: ["minimized", "maximized", "fullscreen"],
    modeOf: async ({ id }) => windowModes[await (await connection()).call("mode", Number(id))] ?? "normal",
    setMode: async ({ id }, mode) =>
      void (await (await connection()).call("setMode", Number(id), windowModes.indexOf(mode))),
    place: async ({ id }, { x, y, width, height }) =>
      void (await (await connection()).call("place", Number(id), x, y, width, height)),
    close: async ({ id }) => void (await (await connection()).call("close", Number(id))),
    workspaces,
    async showWorkspace(name) {
      await (await connection()).call("showWorkspace", indexOfWorkspace(await workspaces(), name));
    },
    async sendTo({ id }, name) {
      await (await connection()).call("sendTo", Number(id), indexOfWorkspace(await workspaces(), name));
    },
  };
}
