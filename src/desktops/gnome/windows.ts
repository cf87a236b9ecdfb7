import { indexOfWorkspace, type WindowManager, type Workspace } from "../window-manager.js";
import type { Link } from "./link.js";
import { windowModes } from "./protocol.js";

export function gnomeWindows(link: () => Promise<Link>): WindowManager {
  async function workspaces(): Promise<Workspace[]> {
    const { count, active } = await (await link()).call("workspaces");
    return Array.from({ length: count }, (_, index) => ({ name: String(index + 1), active: index === active }));
  }

  return {
    modes: ["minimized", "maximized", "fullscreen"],
    modeOf: async ({ id }) => windowModes[await (await link()).call("mode", Number(id))] ?? "normal",
    setMode: async ({ id }, mode) => void (await (await link()).call("setMode", Number(id), windowModes.indexOf(mode))),
    place: async ({ id }, { x, y, width, height }) =>
      void (await (await link()).call("place", Number(id), x, y, width, height)),
    close: async ({ id }) => void (await (await link()).call("close", Number(id))),
    workspaces,
    async showWorkspace(name) {
      await (await link()).call("showWorkspace", indexOfWorkspace(await workspaces(), name));
    },
    async sendTo({ id }, name) {
      await (await link()).call("sendTo", Number(id), indexOfWorkspace(await workspaces(), name));
    },
  };
}
