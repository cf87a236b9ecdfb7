import { unlessRefused, XConnection } from "./connection.js";
import { numbers, pidOf } from "./properties.js";

/** Null where no window manager runs. */
export async function windowManagerPid(env: Record<string, string>): Promise<number | null> {
  const x = await XConnection.open(env);
  try {
    const [window] = await numbers(x, x.root, "_NET_SUPPORTING_WM_CHECK");
    if (!window) return null;
    // The property outlives a window manager that has crashed, and its window's id may be another client's by now.
    const [confirmed] = (await unlessRefused(numbers(x, window, "_NET_SUPPORTING_WM_CHECK"))) ?? [];
    return confirmed === window ? await unlessRefused(pidOf(x, window)) : null;
  } finally {
    x.close();
  }
}
