import type { WindowManager } from "../desktop.js";
import { indexOfWorkspace } from "../windows/requests.js";
import type { KwinConnection } from "./connection.js";

export function kdeWindows(kwin: KwinConnection): WindowManager {
  const indexOf = async (name: string): Promise<number> => indexOfWorkspace(await kwin.ask("workspaces"), name);
  return {
    modes: ["minimized", "maximized", "fullscreen"],
    modeOf: ({ id }) => kwin.ask("mode", id),
    setMode: async ({ id }, mode) => void (await kwin.ask("setMode", id, mode)),
    place: async ({ id }, bounds) => void (await kwin.ask("place", id, bounds)),
    close: async ({ id }) => void (await kwin.ask("close", id)),
    workspaces: () => kwin.ask("workspaces"),
    showWorkspace: async (name) => void (await kwin.ask("showWorkspace", await indexOf(name))),
    sendTo: async ({ id }, name) => void (await kwin.ask("sendTo", id, await indexOf(name))),
  };
}
