import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ownFile } from "../../installer/changes/file.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";

/** Null outside Omarchy, whose files are under the home whatever XDG_CONFIG_HOME says. */
export function omarchyFolder(host: Host): string | null {
  const folder = join(host.home, ".config/omarchy");
  return existsSync(folder) ? folder : null;
}

export function omarchyStep(host: Host): Step | null {
  const folder = omarchyFolder(host);
  if (!folder) return null;
  const hook = readFileSync(join(host.packageRoot, "hyprland/omarchy-post-update.sh"), "utf8");
  return {
    id: "omarchy",
    summary: "Run setup again after each Omarchy update, which can replace the browsers' flags files",
    changes: [ownFile(host, join(folder, "hooks/post-update.d/truepoint"), hook, { mode: 0o755 })],
  };
}
