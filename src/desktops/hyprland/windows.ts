import { z } from "zod";
import type { Surface, WindowManager, WindowMode } from "../desktop.js";
import { parseReply } from "../ipc/replies.js";
import { refusedBy } from "../windows/requests.js";
import { type Dispatchers, dispatchersOf } from "./dispatch.js";
import type { HyprlandIpc } from "./ipc.js";

const workspacesSchema = z.array(z.object({ name: z.string() }));
/** By a client's `fullscreen` field. */
const modes: readonly WindowMode[] = ["normal", "maximized", "fullscreen"];

export function hyprlandWindows(ipc: HyprlandIpc): WindowManager {
  async function run(requests: (dispatch: Dispatchers) => string[]): Promise<void> {
    const dispatch = await dispatchersOf(ipc);
    const complaint = (await ipc.batch(requests(dispatch))).find((reply) => reply !== "ok");
    if (complaint !== undefined) throw refusedBy("Hyprland", complaint);
  }

  async function modeOf({ id }: Surface): Promise<WindowMode> {
    const client = (await ipc.ask("clients")).clients.find(({ address }) => address === id);
    return modes[Math.min(client?.fullscreen ?? 0, 2)] ?? "normal";
  }

  return {
    modes: ["maximized", "fullscreen"],
    modeOf,
    async setMode(window, mode) {
      const toggled = mode === "normal" ? await modeOf(window) : mode;
      if (toggled === "maximized" || toggled === "fullscreen")
        await run((dispatch) => dispatch.toggleMode(window.id, toggled));
    },
    async place({ id }, { x, y, width, height }) {
      const { border } = await ipc.ask("border");
      await run((dispatch) => [
        dispatch.float(id),
        dispatch.resize(id, { width: width - 2 * border, height: height - 2 * border }),
        dispatch.move(id, { x: x + border, y: y + border }),
      ]);
    },
    close: ({ id }) => run((dispatch) => [dispatch.close(id)]),
    async workspaces() {
      const [[listed = ""], { monitors }] = await Promise.all([ipc.batch(["j/workspaces"]), ipc.ask("monitors")]);
      const shown = monitors.flatMap(({ activeWorkspace, specialWorkspace }) => [
        activeWorkspace.name,
        specialWorkspace.name,
      ]);
      return parseReply("Hyprland", workspacesSchema, listed)
        .map(({ name }) => ({ name, active: shown.includes(name) }))
        .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    },
    showWorkspace: (name) => run((dispatch) => [dispatch.showWorkspace(name)]),
    sendTo: ({ id }, name) => run((dispatch) => [dispatch.sendTo(id, name)]),
  };
}
