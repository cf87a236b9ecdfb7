import { homedir } from "node:os";
import { join } from "node:path";
import { dataFolders } from "../../desktops/apps/desktop-file.js";
import type { Variables } from "../../desktops/discovery/address.js";
import { pick } from "../../desktops/discovery/session.js";
import { ownDesktopAt } from "../../desktops/own/folders.js";
import { swaySession } from "../../desktops/own/headless.js";
import { type DesktopRecord, readRecord } from "../../desktops/own/record.js";
import type { Host } from "../../installer/host.js";
import { accessibilityOn } from "../../toolkits/variables.js";

/** Who the person is, where their apps are installed, their language and their proxy. No other variable is passed on. */
const passedOn =
  /^(HOME|USER|LOGNAME|SHELL|PATH|TZ|TZDIR|LANG|LANGUAGE|LC_[A-Z]+|LOCALE_ARCHIVE|XDG_(CONFIG|DATA|STATE)_HOME|XDG_(CONFIG|DATA)_DIRS|XDG_CURRENT_DESKTOP|OMARCHY_PATH|(HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy)$/;

/** What a new desktop takes from its caller. One that runs on an own desktop hands on what that was given. */
export function inheritedFrom(caller: NodeJS.ProcessEnv): Variables {
  const runtime = caller.XDG_RUNTIME_DIR ?? "";
  const around = ownDesktopAt(runtime) === null ? null : readRecord(runtime);
  const names = Object.keys(caller).filter((name) => passedOn.test(name));
  return around?.inherited ?? { HOME: homedir(), PATH: "/usr/local/bin:/usr/bin:/bin", ...pick(caller, names) };
}

/** All that the programs of a desktop get, apart from the names of its displays. `person` has the inherited variables. */
export function desktopVariables(
  person: Host,
  folder: string,
  { inherited, profile, temporary }: DesktopRecord,
): Variables {
  const socket = (name: string): string => `unix:path=${escapeForBus(join(folder, name))}`;
  return {
    ...inherited,
    ...swaySession,
    ...accessibilityOn,
    PATH: [join(folder, "bin"), ...person.path].join(":"),

    // An app hands its window to a twin that it finds on the bus, or by a file in one of these folders.
    DBUS_SESSION_BUS_ADDRESS: socket("bus"),
    XDG_RUNTIME_DIR: folder,
    XDG_CONFIG_HOME: join(profile, "config"),
    XDG_DATA_HOME: join(profile, "data"),
    XDG_STATE_HOME: join(profile, "state"),
    XDG_CACHE_HOME: join(profile, "cache"),
    TMPDIR: temporary,
    TMUX_TMPDIR: temporary,
    // The person's desktop entries, default apps and themes are still found, and are only read.
    XDG_CONFIG_DIRS: `${person.config}:${inherited.XDG_CONFIG_DIRS ?? "/etc/xdg"}`,
    XDG_DATA_DIRS: [join(folder, "share"), ...dataFolders(inherited)].join(":"),
    FLATPAK_USER_DIR: join(person.data, "flatpak"),
    // Nothing listens here. A request to the real system bus would bring up polkit's prompt on the person's desktop.
    DBUS_SYSTEM_BUS_ADDRESS: socket("no-system-bus"),

    // dbus-broker would ask systemd to start the accessibility registry, and there is no systemd on this bus.
    ATSPI_DBUS_IMPLEMENTATION: "dbus-daemon",
    GVFS_DISABLE_FUSE: "1",
    // The compositor has no GPU, and GTK draws quicker without OpenGL in software.
    GSK_RENDERER: "cairo",
    // Otherwise Java's windows stay blank under sway.
    _JAVA_AWT_WM_NONREPARENTING: "1",
  };
}

function escapeForBus(path: string): string {
  return path.replace(/[^\w/.-]+/g, (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&"));
}
