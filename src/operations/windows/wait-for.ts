import type { Context } from "../context.js";

/** How long a compositor and its app are given to do what was asked. */
export const desktopTimeoutMs = 3000;

export function waitFor(
  { services }: Context,
  holds: () => Promise<boolean>,
  waitMs = desktopTimeoutMs,
): Promise<boolean> {
  return services.progress.poll(holds, waitMs);
}
