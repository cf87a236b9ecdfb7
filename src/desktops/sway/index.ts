import { contains } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { noLocks } from "../../input/keymap.js";
import { Layout } from "../../input/layout.js";
import { deviceNames } from "../../input/uinput/seat.js";
import { seatKeymap } from "../../input/wayland/seat-keymap.js";
import type { Desktop, Scene, Surface } from "../desktop.js";
import { notFocused } from "../ipc/replies.js";
import { Logind } from "../seat/logind.js";
import { lockerRuns } from "../wayland/lockers.js";
import { waylandPath } from "../wayland/socket.js";
import { captureToplevel } from "../wayland/toplevel-capture.js";
import { wlrootsDesktop } from "../wayland/wlroots.js";
import { noOwnPicture } from "../windows/no-picture.js";
import { grabOf } from "./grab.js";
import { askSway, inputsSchema, outcomesSchema, versionSchema, watchWindows } from "./ipc.js";
import { Overlays } from "./overlays.js";
import { sceneOfTree } from "./scene.js";
import { Transactions, transactionTimeoutMs } from "./transactions.js";
import { descendants, nodeSchema, type SwayNode } from "./tree.js";
import { swayWindows } from "./windows.js";

export function openSway(env: Record<string, string>): Desktop {
  const socket = env.SWAYSOCK ?? "";
  const overlays = new Overlays(env);
  const transactions = new Transactions(transactionTimeoutMs(socket));
  const unwatch = watchWindows(socket, (event) => transactions.hear(event, performance.now()));
  const tree = (): Promise<SwayNode> => askSway(socket, "tree", nodeSchema);

  async function scene(): Promise<Scene> {
    const [root, overlayNames] = await Promise.all([tree(), overlays.names()]);
    return sceneOfTree(root, overlayNames, await grabOf(root, env));
  }

  const logind = new Logind(env, async () => sceneOfTree(await tree()).monitors);
  const shared = wlrootsDesktop(env, logind, scene, () => ({
    devices: async () => (await askSway(socket, "inputs", inputsSchema)).map((device) => device.name ?? ""),
    pointer: null,
    layout: async () => new Layout(await seatKeymap(waylandPath(env)), noLocks),
    layoutIsGuessed: true,
    async mouseSettings() {
      const ours = (await askSway(socket, "inputs", inputsSchema)).find(({ name }) => name === deviceNames.pointer);
      const { left_handed, natural_scroll } = ours?.libinput ?? {};
      return { leftHanded: left_handed === "enabled", naturalScroll: natural_scroll === "enabled" };
    },
  }));

  async function focus(window: Surface, point: Point<"layout">, before: Scene): Promise<void> {
    const monitorAt = (at: Point<"layout">): unknown => before.monitors.find((each) => contains(each.bounds, at));
    const focused = before.surfaces.find((surface) => surface.focused);
    const commands = [`[con_id=${Number(window.id)}] focus`];
    // sway warps the pointer to the window's centre when focus changes output.
    if (before.monitors.length > 1 && (!focused || monitorAt(focused.bounds) !== monitorAt(point))) {
      commands.push(`seat - cursor set ${Math.floor(point.x)} ${Math.floor(point.y)}`);
    }
    const [outcome] = await askSway(socket, "command", outcomesSchema, commands.join("; "));
    if (!outcome?.success) throw notFocused(window.title, `sway said ${JSON.stringify(outcome?.error)}`);
  }

  return {
    ...shared,
    kind: "sway",
    blindTo: ["popup", "panel"],
    cropsOversizedWindows: true,
    windows: swayWindows(socket),
    version: async () => (await askSway(socket, "version", versionSchema)).human_readable,
    async locked() {
      await logind.requireInFront();
      return lockerRuns(env) || logind.lockedHint();
    },
    async captureWindow(window, seen) {
      const identifier = descendants(await tree()).find(
        ({ id }) => String(id) === window.id,
      )?.foreign_toplevel_identifier;
      if (!identifier) throw noOwnPicture(window, "that takes sway 1.12 or later");
      return captureToplevel(waylandPath(env), identifier, window, seen);
    },
    focus,
    async input(use, signal) {
      if (use !== "keys") await transactions.untilOver(scene, signal);
      return shared.input(use);
    },
    async close() {
      unwatch();
      await shared.close();
      await overlays.close();
    },
  };
}
