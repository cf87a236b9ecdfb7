import { TruepointError } from "../../contract/errors.js";
import type { Surface, WindowManager, WindowMode, Workspace } from "../desktop.js";
import { indexOfWorkspace } from "../windows/requests.js";
import type { XConnection } from "./connection.js";
import { atomNames, numbers, texts } from "./properties.js";

/** Window managers obey a pager, where they might refuse an app. */
export const FROM_PAGER = 2;
const ICONIC = 3;
const STATIC_GRAVITY = 10;
const ALL_FOUR = 0xf00;
const maxWorkspaces = 1000;
const maximized = ["_NET_WM_STATE_MAXIMIZED_VERT", "_NET_WM_STATE_MAXIMIZED_HORZ"];
const fullscreen = ["_NET_WM_STATE_FULLSCREEN"];

export function x11Windows(x: XConnection): WindowManager {
  async function send(window: number, message: string, ...data: number[]): Promise<void> {
    if ((await numbers(x, x.root, "_NET_SUPPORTING_WM_CHECK")).length === 0) {
      throw new TruepointError("unsupported", "No window manager is running.", { fix: "Start one, such as Openbox." });
    }
    const words = Array.from({ length: 5 }, (_, index) => (data[index] ?? 0) >>> 0);
    await x.tell("core", "SendClientMessage", x.root, window, await x.atom(message), 32, words);
  }

  async function setStates({ id }: Surface, names: string[], on: boolean): Promise<void> {
    const [first = 0, second = 0] = await Promise.all(names.map((name) => x.atom(name)));
    await send(Number(id), "_NET_WM_STATE", Number(on), first, second, FROM_PAGER);
  }

  async function modeOf({ id }: Surface): Promise<WindowMode> {
    const states = await atomNames(x, Number(id), "_NET_WM_STATE");
    const has = (names: string[]): boolean => names.every((name) => states.includes(name));
    if (has(["_NET_WM_STATE_HIDDEN"])) return "minimized";
    return has(fullscreen) ? "fullscreen" : has(maximized) ? "maximized" : "normal";
  }

  async function workspaces(): Promise<Workspace[]> {
    const [[count = 0], [current], names] = await Promise.all([
      numbers(x, x.root, "_NET_NUMBER_OF_DESKTOPS"),
      numbers(x, x.root, "_NET_CURRENT_DESKTOP"),
      texts(x, x.root, "_NET_DESKTOP_NAMES"),
    ]);
    const length = Math.min(count, maxWorkspaces);
    return Array.from({ length }, (_, index) => ({
      name: names[index] || String(index + 1),
      active: index === current,
    }));
  }

  return {
    modes: ["minimized", "maximized", "fullscreen"],
    modeOf,
    async setMode(window, mode) {
      if (mode === "minimized") return send(Number(window.id), "WM_CHANGE_STATE", ICONIC);
      if ((await modeOf(window)) === "minimized") await send(Number(window.id), "_NET_ACTIVE_WINDOW", FROM_PAGER);
      await setStates(window, fullscreen, mode === "fullscreen");
      if (mode !== "fullscreen") await setStates(window, maximized, mode === "maximized");
    },
    place({ id, bounds, buffer, content }, wanted) {
      // With static gravity, the numbers are those of the app's own window.
      const own = buffer ?? content;
      const values = (["x", "y", "width", "height"] as const).map((key) => wanted[key] + own[key] - bounds[key]);
      return send(Number(id), "_NET_MOVERESIZE_WINDOW", STATIC_GRAVITY | ALL_FOUR | (FROM_PAGER << 12), ...values);
    },
    close: ({ id }) => send(Number(id), "_NET_CLOSE_WINDOW", 0, FROM_PAGER),
    workspaces,
    showWorkspace: async (name) => send(x.root, "_NET_CURRENT_DESKTOP", indexOfWorkspace(await workspaces(), name)),
    sendTo: async ({ id }, name) =>
      send(Number(id), "_NET_WM_DESKTOP", indexOfWorkspace(await workspaces(), name), FROM_PAGER),
  };
}
