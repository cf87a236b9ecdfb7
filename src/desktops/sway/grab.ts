import { knownKeyboardHolder } from "../wayland/keyboard-holder.js";
import { askSway, seatsSchema } from "./ipc.js";
import { descendants, type SwayNode } from "./tree.js";

/** The guard takes these words for a password prompt. */
const unknownLayer = "an unknown layer, which may be a password prompt";

/**
 * What holds the keyboard in the windows' stead. Some node has the focus unless a layer or a locker does: an empty
 * workspace can have it, and the window of an XWayland menu keeps it. sway does not say which layer it is.
 */
export async function grabOf(root: SwayNode, env: Record<string, string>): Promise<string | null> {
  // With no monitor, the focused workspace is not in the tree.
  const hasMonitor = root.nodes.some((output) => output.scale !== undefined);
  if (!hasMonitor || descendants(root).some((node) => node.focused)) return null;
  const holder = knownKeyboardHolder(env) ?? unknownLayer;
  // The tree tells of the default seat only. Asking last also keeps a launcher that has just ended from being unknown.
  const seats = await askSway(env.SWAYSOCK ?? "", "seats", seatsSchema);
  return seats.some(({ focus }) => focus !== 0) ? null : holder;
}
