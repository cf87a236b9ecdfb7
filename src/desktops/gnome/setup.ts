import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Change, done, left } from "../../installer/changes/change.js";
import { ownFile } from "../../installer/changes/file.js";
import { membership, readSetting } from "../../installer/changes/setting.js";
import { attempt, ok, runSetup } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";
import type { DesktopSetup } from "../backend.js";
import { extensionFolder, installedProtocol } from "./diagnosis.js";
import { protocolVersion, uuid } from "./protocol.js";

const schema = "org.gnome.shell";

export const gnomeSetup: DesktopSetup = {
  isInstalled: (host) => host.which("gnome-shell") !== null,
  steps: async (host) => [extensionStep(host)],
  async checkScene(readScene, desktopVariables) {
    const check = await attempt("extension", async () => {
      await readScene();
      return ok("extension", `The GNOME Shell extension is running, with protocol ${protocolVersion}.`);
    });
    const stale =
      check.status === "fail" && installedProtocol(extensionFolder(await desktopVariables())) !== protocolVersion;
    return stale ? { ...check, fix: `${runSetup} Then log in again.` } : check;
  },
};

function extensionStep(host: Host): Step {
  const source = join(host.packageRoot, "dist/gnome-shell-extension");
  const target = extensionFolder({ XDG_DATA_HOME: host.data });
  // The shell takes a folder for an extension once it has metadata.json, which sorts last.
  const files = readdirSync(source).sort();
  return {
    id: "extension",
    summary: "Install and enable the GNOME Shell extension, which reports windows, takes screenshots and sends input",
    changes: [
      ...files.map((name) => ownFile(host, join(target, name), readFileSync(join(source, name), "utf8"))),
      // `gnome-extensions enable` refuses an extension that the shell did not find at login.
      membership(host, { schema, key: "enabled-extensions" }, uuid, true),
      membership(host, { schema, key: "disabled-extensions" }, uuid, false),
      extensionsAllowed(host),
    ],
    afterwards:
      "Log in again: GNOME Shell reads extensions only when it starts. Until then truepoint cannot see or click anything, unless this version of the extension is already running.",
  };
}

/** The switch is left to the person, because it starts all their other extensions too. */
function extensionsAllowed(host: Host): Change {
  const key = "disable-user-extensions";
  return async () =>
    (await readSetting(host, { schema, key })) === "true"
      ? left(`All GNOME extensions are switched off. Run \`gsettings set ${schema} ${key} false\`.`)
      : done;
}
