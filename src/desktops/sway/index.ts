import { contains } from "../../geometry/rect.js";
import type { Point } from "../../geometry/spaces.js";
import { openVirtualInput } from "../../input/wayland/virtual-input.js";
import { seatKeys } from "../../input/wayland/seat-keymap.js";
import { untilAppsIdle } from "../apps-idle.js";
import type { Desktop, Scene, Surface } from "../desktop.js";
import { captureWithGrim } from "../grim.js";
import { InputChooser } from "../input-chooser.js";
import { holdLifeline, waylandPath } from "../lifeline.js";
import { Logind } from "../logind.js";
import { notFocused } from "../replies.js";
import { askSway, inputsSchema, outcomesSchema, versionSchema } from "./ipc.js";
import { lockerRuns } from "./lockers.js";
import { sceneOfTree } from "./scene.js";
import { nodeSchema } from "./tree.js";

export function openSway(env: Record<string, string>): Desktop {
  const socket = env.SWAYSOCK ?? "";
  const lifeline = holdLifeline(env);
  const scene = async (): Promise<Scene> => sceneOfTree(await askSway(socket, "tree", nodeSchema));
  const logind = new Logind(env, async () => (await scene()).monitors);
  const input = new InputChooser(logind, {
    devices: async () => (await askSway(socket, "inputs", inputsSchema)).map((device) => device.name ?? ""),
    pointer: null,
    keyOf: seatKeys(waylandPath(env)),
    appsReady: async () => untilAppsIdle(await scene()),
    openOwn: (appsReady) => openVirtualInput(waylandPath(env), appsReady),
  });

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
    kind: "sway",
    blindTo: ["popup", "panel"],
    ended: lifeline.ended,
    version: async () => (await askSway(socket, "version", versionSchema)).human_readable,
    async locked() {
      await logind.requireInFront();
      return lockerRuns(env) || logind.lockedHint();
    },
    scene,
    capture: (region) => captureWithGrim(region, env),
    focus,
    input: () => input.choose(),
    async close() {
      await input.close();
      await logind.close();
      lifeline.close();
    },
  };
}
