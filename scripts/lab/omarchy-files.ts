/** Stand-ins for Omarchy's shell, scripts and desktop entries. All but the shell work on any Wayland desktop. */
export const omarchyFolder = "/tmp/omarchy";

/** The shell adds a line for each click that it gets: `bar` or `card`. */
export const omarchyShellLog = `${omarchyFolder}/clicks`;
export const omarchyColours = { bar: "#00ffff", card: "#ffff00" } as const;

const clickable = (name: keyof typeof omarchyColours): string =>
  `color: "${omarchyColours[name]}"
      MouseArea { anchors.fill: parent; onClicked: Quickshell.execDetached(["sh", "-c", "echo ${name} >> ${omarchyShellLog}"]) }`;

/** The notifications' layer is clear, fills the monitor, and takes input only on its card. Nothing is accessible. */
const shell = `import QtQuick
import Quickshell
import Quickshell.Wayland

ShellRoot {
  PanelWindow {
    WlrLayershell.namespace: "omarchy-bar"
    anchors { top: true; left: true; right: true }
    implicitHeight: 26
    Rectangle {
      anchors.fill: parent
      ${clickable("bar")}
    }
  }
  PanelWindow {
    WlrLayershell.namespace: "omarchy-notifications"
    WlrLayershell.layer: WlrLayer.Overlay
    anchors { top: true; bottom: true; left: true; right: true }
    exclusionMode: ExclusionMode.Ignore
    color: "transparent"
    mask: Region { item: card }
    Rectangle {
      id: card
      x: parent.width - 220; y: 90; width: 200; height: 60
      ${clickable("card")}
    }
  }
}
`;

const script = (line: string): string => `#!/bin/bash\n${line}\n`;
const entry = (name: string, command: string): [string, string] => [
  `share/applications/${name}.desktop`,
  `[Desktop Entry]\nType=Application\nName=${name}\nExec=${command}\n`,
];
const browser =
  "chromium --no-sandbox --no-first-run --disable-gpu --ozone-platform=wayland --password-store=basic --force-renderer-accessibility";

const files: [string, string][] = [
  ["shell.qml", shell],
  ["clicks", ""],
  ["bin/omarchy-launch-webapp", script(`exec setsid ${browser} --user-data-dir=${omarchyFolder}/chromium --app="$1"`)],
  ["bin/xdg-terminal-exec", script('exec foot "$@"')],
  ["bin/omarchy-launch-screensaver", script("exec foot --app-id=org.omarchy.screensaver bash -c 'read -n 1'")],
  // No name under .invalid is ever resolved, so these show the browser's error page.
  entry("Maps", "omarchy-launch-webapp https://maps.invalid"),
  entry("X", "omarchy-launch-webapp https://x.invalid/channels/@me"),
  entry("Notes", `xdg-terminal-exec --app-id=TUI.float -e sh -c "cat > ${omarchyFolder}/notes"`),
  entry("Monitor", "xdg-terminal-exec --app-id=TUI.float -e sleep infinity"),
];

/** By their paths. */
export const omarchyFiles = Object.fromEntries(files.map(([path, text]) => [`${omarchyFolder}/${path}`, text]));
