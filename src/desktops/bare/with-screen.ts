import { processIds, processName } from "../../base/processes.js";
import { pollUntil } from "../../base/time.js";
import { TruepointError } from "../../contract/errors.js";
import { noLocks } from "../../input/keymap.js";
import { Layout } from "../../input/layout.js";
import { seatKeymap } from "../../input/wayland/seat-keymap.js";
import { WaylandClient } from "../../transport/wayland.js";
import { passwordPromptOf } from "../apps/launchers.js";
import type { Desktop, Scene, Surface, WindowManager, WindowMode } from "../desktop.js";
import { notFocused } from "../ipc/replies.js";
import type { Logind } from "../seat/logind.js";
import { knownKeyboardHolder } from "../wayland/keyboard-holder.js";
import { waylandPath } from "../wayland/socket.js";
import { wlrootsDesktop } from "../wayland/wlroots.js";
import { inARow, unplacedWindow } from "../windows/unplaced.js";
import { outputManager, readMonitors } from "../wayland/outputs.js";
import { type Toplevel, toplevelManager, type ToplevelRequest, Toplevels } from "./toplevels.js";

const screenCopy = ["zwlr_screencopy_manager_v1", "ext_image_copy_capture_manager_v1"];
const focusMs = 3000;
/** It runs, as root, for as long as any of polkit's agents asks for a password. The kernel cuts its name. */
const polkitHelper = "polkit-agent-he";

/** What asks for each mode, and what ends it. The first that a window has is its mode. */
const modes = {
  minimized: ["minimize", "unminimize"],
  fullscreen: ["fullscreen", "unfullscreen"],
  maximized: ["maximize", "unmaximize"],
} as const satisfies Record<string, [ToplevelRequest, ToplevelRequest]>;
const modeNames = Object.keys(modes) as (keyof typeof modes)[];

const placeless = (): TruepointError =>
  new TruepointError("unsupported", "This compositor does not say where its windows are, so no control has a box.", {
    fix: "Buttons and fields work by name, and a menu bar by `menu`. For anything that needs the pointer, use its keys, or take a screenshot and click a point.",
  });

/** Without a list of windows, nothing would show that a picture or a click stays clear of what is off limits. */
export async function offersScreen(env: Record<string, string>): Promise<boolean> {
  const client = await WaylandClient.connect(waylandPath(env));
  client.close();
  return screenCopy.some((name) => client.has(name)) && client.has(outputManager) && client.has(toplevelManager);
}

/** What a bare desktop gains where the compositor speaks wlroots' protocols, as labwc, niri, river and Wayfire do. */
export function screenMembers(
  env: Record<string, string>,
  logind: Logind,
  refusing: WindowManager,
): ReturnType<typeof wlrootsDesktop> & Pick<Desktop, "windows" | "focus"> {
  const socket = waylandPath(env);
  const toplevels = new Toplevels(socket);

  async function scene(): Promise<Scene> {
    const [monitors, windows] = await Promise.all([readMonitors(socket), toplevels.list()]);
    const surfaces = inARow(windows.map(surfaceOf));
    return { monitors, surfaces, pointer: null, grab: grabOf(env), placeless: placeless(), hasScreen: true };
  }

  async function focus({ id, title }: Surface): Promise<void> {
    // A window's dialog may get the focus in its stead.
    const hasFocus = async (): Promise<boolean> =>
      (await toplevels.list()).some((each) => each.states.includes("activated") && [each.id, each.parent].includes(id));
    await toplevels.ask(id, "activate");
    if (!(await pollUntil(hasFocus, focusMs))) throw notFocused(title, "the desktop kept the focus elsewhere");
  }

  async function modesOf({ id }: Surface): Promise<(keyof typeof modes)[]> {
    const states = (await toplevels.list()).find((each) => each.id === id)?.states ?? [];
    return modeNames.filter((mode) => states.includes(mode));
  }

  async function setMode(window: Surface, wanted: WindowMode): Promise<void> {
    const ended = wanted === "minimized" ? [] : (await modesOf(window)).filter((mode) => mode !== wanted);
    for (const mode of ended) await toplevels.ask(window.id, modes[mode][1]);
    if (wanted !== "normal") await toplevels.ask(window.id, modes[wanted][0]);
  }

  const shared = wlrootsDesktop(env, logind, scene, () => ({
    devices: null,
    pointer: null,
    layout: async () => new Layout(await seatKeymap(socket), noLocks),
    mouseSettings: async () => ({ leftHanded: false, naturalScroll: false }),
  }));
  return {
    ...shared,
    focus,
    windows: {
      ...refusing,
      modes: modeNames,
      modeOf: async (window) => (await modesOf(window))[0] ?? "normal",
      setMode,
      close: ({ id }) => toplevels.ask(id, "close"),
    },
    async close() {
      await toplevels.close();
      await shared.close();
    },
  };
}

function surfaceOf({ id, app, title, states, parent }: Toplevel): Surface {
  const [focused, visible] = [states.includes("activated"), !states.includes("minimized")];
  return { ...unplacedWindow(id, app), title, parent, focused, visible };
}

/** labwc goes on calling a window active while a layer has the keyboard, so only a layer's process gives it away. */
function grabOf(env: Record<string, string>): string | null {
  if (processIds().some((pid) => processName(pid) === polkitHelper)) return passwordPromptOf("polkit");
  return knownKeyboardHolder(env);
}
