import { processState } from "../base/processes.js";
import { pollUntil } from "../base/time.js";
import { askSway, outcomesSchema } from "../desktops/sway/ipc.js";
import { descendants, nodeSchema } from "../desktops/sway/tree.js";

/** An app that asks whether to save gets no longer than this. */
const closingMs = 3000;

/**
 * Asks every window to close, and waits for their apps to end. An app that is signalled instead leaves its documents
 * locked, and offers to recover them at its next start.
 */
export async function closeWindows(swaySocket: string): Promise<void> {
  const windows = descendants(await askSway(swaySocket, "tree", nodeSchema)).filter(({ pid }) => pid);
  if (windows.length === 0) return;
  await askSway(swaySocket, "command", outcomesSchema, windows.map(({ id }) => `[con_id=${id}] kill`).join("; "));
  await pollUntil(() => windows.every(({ pid = 0 }) => [null, "Z"].includes(processState(pid))), closingMs);
}
