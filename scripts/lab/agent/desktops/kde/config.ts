import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { connectorProgram } from "../../../../../src/desktops/kde/connector-program.js";
import { connectorPath, entryPaths, grantEntry } from "../../../../../src/desktops/kde/entries.js";
import { inside, type SessionOptions } from "../../../protocol.js";
import { type Supervisor, writeFileDeep } from "../../supervisor.js";

/** The lab has no Breeze, so its title bars are Plastik's. Tests freeze apps on purpose, and move into corners. */
const kwinrc = `
[org.kde.kdecoration2]
library=org.kde.kwin.aurorae
theme=kwin4_decoration_qml_plastik
[Desktops]
Number=2
Rows=1
[Windows]
KillPingTimeout=600000
[Effect-overview]
BorderActivate=9
`;

/** Without a password, any input ends the lock. */
const lockerrc = "[Daemon]\nAutolock=false\nRequirePassword=false\n";

/** KDE indexes only the desktop entries that some menu takes in. Plasma brings such a menu, and KWin alone does not. */
const menu = `<!DOCTYPE Menu PUBLIC "-//freedesktop//DTD Menu 1.0//EN" "http://www.freedesktop.org/standards/menu-spec/1.0/menu.dtd">
<Menu><Name>Applications</Name><DefaultAppDirs/><Include><All/></Include></Menu>
`;

export async function configure(supervisor: Supervisor, { extension = true }: SessionOptions): Promise<void> {
  const folder = `${inside.home}/.config`;
  await rm(`${folder}/kwinoutputconfig.json`, { force: true });
  await writeFileDeep(`${folder}/kwinrc`, kwinrc);
  await writeFileDeep(`${folder}/kscreenlockerrc`, lockerrc);
  await writeFileDeep(`${folder}/menus/applications.menu`, menu);
  Object.assign(process.env, { XDG_CURRENT_DESKTOP: "KDE", XDG_SESSION_TYPE: "wayland" });
  if (extension !== "untouched") await installGrant(extension);
  await supervisor.run("kbuildsycoca6");
}

async function installGrant(wanted: boolean): Promise<void> {
  const [connector, { grant }] = [connectorPath(inside.home), entryPaths({ data: `${inside.home}/.local/share` })];
  for (const path of [connector, grant]) await rm(path, { force: true });
  if (!wanted) return;
  await writeFileDeep(grant, grantEntry(connector));
  await mkdir(dirname(connector), { recursive: true });
  await writeFile(connector, connectorProgram(), { mode: 0o700 });
}
