import { z } from "zod";
import type { Surface, WindowManager } from "../desktop.js";
import { plainName, refusedBy, unusableName } from "../windows/requests.js";
import { askSway, outcomesSchema } from "./ipc.js";
import { descendants, nodeSchema } from "./tree.js";

const workspacesSchema = z.array(z.object({ name: z.string(), visible: z.boolean() }));
/** sway reads these as instructions even between quotes. */
const keywords = /^(-.*|(next|prev)(_on_output)?|back_and_forth|current|number|output|gaps|__i3_scratch)$/i;

export function quotedWorkspace(name: string): string {
  if (keywords.test(name)) throw unusableName(name);
  return `"${plainName(name)}"`;
}

export function swayWindows(socket: string): WindowManager {
  async function run(...commands: string[]): Promise<void> {
    const failed = (await askSway(socket, "command", outcomesSchema, commands.join("; "))).find(
      ({ success }) => !success,
    );
    if (failed) throw refusedBy("sway", failed.error);
  }
  const on = (window: Surface, ...commands: string[]): Promise<void> =>
    run(...commands.map((command) => `[con_id=${Number(window.id)}] ${command}`));

  return {
    modes: ["fullscreen"],
    async modeOf(window) {
      const node = descendants(await askSway(socket, "tree", nodeSchema)).find(({ id }) => String(id) === window.id);
      return node?.fullscreen_mode ? "fullscreen" : "normal";
    },
    setMode: (window, mode) => on(window, `fullscreen ${mode === "fullscreen" ? "enable" : "disable"}`),
    place: (window, { x, y, width, height }) =>
      on(window, "floating enable", `resize set ${width} px ${height} px`, `move absolute position ${x} px ${y} px`),
    close: (window) => on(window, "kill"),
    workspaces: async () =>
      (await askSway(socket, "workspaces", workspacesSchema)).map(({ name, visible }) => ({ name, active: visible })),
    showWorkspace: async (name) => run(`workspace --no-auto-back-and-forth ${quotedWorkspace(name)}`),
    sendTo: async (window, name) =>
      on(window, `move --no-auto-back-and-forth container to workspace ${quotedWorkspace(name)}`),
  };
}
