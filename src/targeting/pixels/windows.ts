import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Surface } from "../../desktops/desktop.js";
import { isPermitted } from "../../policy/access.js";
import { frameOf } from "../binding/shell.js";
import { withoutEngine } from "../query/no-tree.js";
import { isScoped, surfacesIn } from "../query/scope.js";
import type { SceneCache } from "../scene-cache.js";
import { readWindow } from "../tree/read-window.js";

/**
 * The windows of a scope whose text only their pixels have. A search of all windows leaves out most terminals, since
 * the agent's own may be among them, and that one shows the very words that it asks for.
 */
export async function windowsToRead(cache: SceneCache, scope: Scope): Promise<Surface[]> {
  const { gate, textReader } = cache.services;
  if (cache.scene.placeless && !cache.scene.hasScreen) return [];
  const all = await surfacesIn(cache, scope);
  const isMeant = (window: Surface): boolean =>
    isScoped(scope) || (gate.access.isReadable(window) && (!isTerminal(window) || isOthersTerminal(window)));
  const isOthersTerminal = (window: Surface): boolean => window.focused && !gate.isCallers(window);
  const windows = await filterAsync(
    all.filter((window) => window.kind !== "popup" && isPermitted(window) && isMeant(window)),
    (window) => hasNoText(cache, window),
  );
  if (windows.length === 0 || (await textReader.isInstalled())) return windows;
  // Any other app may yet register its tree, and is waited for.
  if (isScoped(scope) && windows.length === all.length && windows.every(isTerminal)) throw withoutEngine();
  return [];
}

async function hasNoText(cache: SceneCache, window: Surface): Promise<boolean> {
  try {
    const frame = await frameOf(cache, window);
    if (typeof frame === "string") return frame === "no_tree";
    if (!isTerminal(window)) return Boolean(frame.appToolkit.enableHint) && (await frame.node.children()).length === 0;
    // A terminal may have a tree for its tabs and menus alone.
    const { nodes } = await readWindow(frame, "glance");
    return !(await Promise.all(nodes.map((element) => element.role()))).includes("terminal");
  } catch (error) {
    cache.services.progress.check();
    if (error instanceof TruepointError) return error.kind === "accessibility_not_enabled";
    throw error;
  }
}
