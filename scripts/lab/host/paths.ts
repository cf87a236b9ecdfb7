import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 10);
}

export const checkout = realpathSync(fileURLToPath(new URL("../../..", import.meta.url)));

export const cache = resolve(
  process.env.TRUEPOINT_LAB_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "truepoint-lab"),
);

/** Private to this user and this checkout: the bundled agent, and the sockets of desktops that are kept up. */
export const checkoutState = join(cache, `checkout-${digest(checkout)}`);
