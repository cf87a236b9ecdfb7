import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "../../base/files.js";
import { builtFile } from "../../base/package.js";
import { shellWord } from "../../base/shell.js";
import { TruepointError } from "../../contract/errors.js";
import { protocolVersion, uuid } from "./protocol.js";
import type { ExtensionInfo } from "./shell-bus.js";

export const states = { active: 1, error: 3, outOfDate: 4 } as const;

export interface ExtensionStatus {
  readonly info: ExtensionInfo;
  readonly userExtensionsEnabled: boolean;
  /** The protocol of the extension that answered; null if none did. */
  readonly running: number | null;
  /** The protocol of the extension's files; null if there are none. */
  readonly installed: number | null;
  readonly folder: string;
}

const name = "truepoint's GNOME Shell extension";
const bundled = builtFile("gnome-shell-extension");
const enable = `gnome-extensions enable ${uuid}`;

export function extensionFolder(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_DATA_HOME ?? join(homedir(), ".local/share"), "gnome-shell/extensions", uuid);
}

export function installedProtocol(folder: string): number | null {
  const metadata = readText(join(folder, "metadata.json"));
  return metadata === null ? null : Number(/"version":\s*(\d+)/.exec(metadata)?.[1] ?? 0);
}

/** Why the extension cannot be used. */
export function diagnose({ info, userExtensionsEnabled, running, installed, folder }: ExtensionStatus): TruepointError {
  const unsupported = (message: string, fix: string): TruepointError =>
    new TruepointError("unsupported", `${name} ${message}`, { fix });
  const copy = `mkdir -p ${shellWord(folder)} && cp -rT ${shellWord(bundled)} ${shellWord(folder)}`;
  const install = `Run \`${copy}\`, log out and in again, and run \`${enable}\`.`;

  if (installed === null) return unsupported("is not installed.", install);
  if (installed !== protocolVersion) {
    return unsupported(
      `is outdated or from another release: it has version ${installed}, and ${protocolVersion} is needed.`,
      install,
    );
  }
  if (info.state === undefined || running !== null) {
    return unsupported(
      "is installed, but waits for a new login: GNOME Shell reads extensions only when it starts.",
      `Log out and in again, and run \`${enable}\`.`,
    );
  }
  if (info.state === states.outOfDate) {
    return unsupported("is outdated: it does not list this version of GNOME Shell.", `Update truepoint. ${install}`);
  }
  if (info.state === states.error) return unsupported(`failed to start: ${info.error}.`, install);
  if (!userExtensionsEnabled) {
    return unsupported(
      "is disabled, as all extensions are.",
      `Run \`gsettings set org.gnome.shell disable-user-extensions false && ${enable}\`.`,
    );
  }
  if (info.state === states.active) {
    return unsupported("is running, but its socket is gone.", `Run \`gnome-extensions disable ${uuid} && ${enable}\`.`);
  }
  return unsupported("is disabled.", `Run \`${enable}\`.`);
}
