import { TruepointError } from "../contract/errors.js";
import type { Desktop } from "./desktop.js";
import type { DesktopAddress } from "./discover.js";

export async function openDesktop({ kind, env }: DesktopAddress): Promise<Desktop> {
  switch (kind) {
    case "sway":
      return (await import("./sway/index.js")).openSway(env);
    default:
      throw new TruepointError("unsupported", `truepoint has no backend for ${kind}.`, { fix: "Use sway." });
  }
}
