import type { Node } from "../../accessibility/node.js";
import { publicRole } from "../../accessibility/roles.js";
import { TruepointError } from "../../contract/errors.js";
import { controlRoles, listRoles, type Role } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { frameOf } from "../../targeting/binding/shell.js";
import type { SceneCache } from "../../targeting/scene-cache.js";

/** A splash screen has a picture, a label or two and a bar. */
const maxNodes = 30;

/** Whether a person can do anything with an element of this role. */
export const isUsable = (role: Role): boolean =>
  controlRoles.has(role) || listRoles.has(role) || role === "document" || role === "terminal";

/** X11 has a window type for it. Wayland has none, so there it is a window with a progress bar and nothing to work. */
export async function isSplash(cache: SceneCache, window: Surface): Promise<boolean> {
  if (window.splash) return true;
  try {
    const frame = await frameOf(cache, window);
    return typeof frame !== "string" && (await showsOnlyProgress(frame.node));
  } catch (error) {
    // What cannot be read is not known to be one.
    if (error instanceof TruepointError) return false;
    throw error;
  }
}

async function showsOnlyProgress(frame: Node): Promise<boolean> {
  const roles: Role[] = [];
  for (let level = [frame]; level.length > 0;) {
    roles.push(...(await Promise.all(level.map(async (node) => publicRole(await node.role())))));
    if (roles.some(isUsable)) return false;
    const counts = await Promise.all(level.map((node) => node.childCount()));
    if (counts.reduce((sum, count) => sum + count, roles.length) > maxNodes) return false;
    level = (await Promise.all(level.map((node) => node.children()))).flat();
  }
  return roles.includes("progressbar");
}
