import { join } from "node:path";
import { shellWord } from "../../base/shell.js";
import type { Host } from "../../installer/host.js";

/** The two interfaces that the connector is granted. */
export const screenShot = "org.kde.KWin.ScreenShot2";
export const keyState = "org_kde_kwin_keystate";

export const connectorName = "truepoint-kwin";
export const connectorPath = (home: string): string => join(home, ".local/libexec", connectorName);

export const pauseEntryName = "truepoint-pause.desktop";

export const entryPaths = ({ data }: Pick<Host, "data">): { grant: string; pause: string } => ({
  grant: join(data, "applications", `${connectorName}.desktop`),
  pause: join(data, "applications", pauseEntryName),
});

export function grantEntry(connector: string): string {
  // This command is never run. KWin splits it at spaces outside double quotes, and takes three of those for one.
  return entry("truepoint", `"${connector.replaceAll('"', '"""')}"`, [
    `X-KDE-DBUS-Restricted-Interfaces=${screenShot}`,
    `X-KDE-Wayland-Interfaces=${keyState}`,
  ]);
}

/** KDE binds the key as soon as it finds the entry, and lists it under Shortcuts in System Settings. */
export function pauseEntry(launcher: string, chord: string): string {
  // KDE looks for the first word as it stands, with its `%%`, so that word is not the launcher.
  return entry("Pause truepoint", `/bin/sh ${shellWord(launcher).replaceAll("%", "%%")} pause`, [
    "StartupNotify=false",
    `X-KDE-Shortcuts=${chord}`,
  ]);
}

function entry(name: string, exec: string, more: readonly string[]): string {
  const lines = [
    "[Desktop Entry]",
    "Type=Application",
    `Name=${name}`,
    `Exec=${escapeValue(exec)}`,
    "NoDisplay=true",
    ...more,
  ];
  return `# Written by truepoint setup.\n${lines.join("\n")}\n`;
}

const escapeValue = (text: string): string => text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
