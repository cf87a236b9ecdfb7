import { statSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { listFolder } from "../../base/files.js";
import { ancestorsOf, commandLineOf, environmentOf, parseVariables, processesNamed } from "../../base/processes.js";
import { Bus, getProperty, sessionBusAddress, type Variant } from "../../transport/dbus.js";
import type { DesktopAddress } from "./address.js";
import { waylandSocket } from "./sockets.js";
import { xwaylandDisplay } from "./x-displays.js";

type Variables = Record<string, string>;

/** A compositor's own values of these name the desktop around it, or an earlier login's. */
const displayNames = /^(WAYLAND_DISPLAY|DISPLAY|SWAYSOCK|I3SOCK|HYPRLAND_INSTANCE_SIGNATURE)$/;
/** What a shell, systemd or a launcher sets for the one process that it starts. */
const perProcess =
  /^(_|PWD|OLDPWD|SHLVL|WAYLAND_SOCKET|NOTIFY_SOCKET|INVOCATION_ID|JOURNAL_STREAM|MANAGERPID\w*|SYSTEMD_EXEC_PID|(LISTEN|WATCHDOG|MEMORY_PRESSURE|GIO_LAUNCHED)_\w+|DESKTOP_(STARTUP|AUTOSTART)_ID|XDG_ACTIVATION_TOKEN)$/;
const userManager = {
  destination: "org.freedesktop.systemd1",
  path: "/org/freedesktop/systemd1",
  interface: "org.freedesktop.systemd1.Manager",
};
const managerTimeoutMs = 2000;

/** The variables that the desktop's own launcher would give an app. None is read from this process. */
export async function desktopEnvironment(address: DesktopAddress): Promise<Variables> {
  const [manager, session] = await Promise.all([
    managerEnvironment(address),
    address.kind === "x11" ? x11Environment(address) : waylandEnvironment(address),
  ]);
  // A session that systemd did not start has told the manager only a few variables, so its own come first.
  const all = { ...loginEnvironment(), ...manager, ...session };
  return { ...without(all, perProcess), ...address.env };
}

export function without(variables: Variables, names: RegExp): Variables {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !names.test(name)));
}

/** For a desktop of which nothing can be read. */
function loginEnvironment(): Variables {
  const PATH = "/usr/local/bin:/usr/bin:/bin";
  try {
    const { homedir, username, shell } = userInfo();
    return { PATH, HOME: homedir, USER: username, LOGNAME: username, SHELL: shell ?? "/bin/sh" };
  } catch {
    // A container's user may have no account.
    return { PATH };
  }
}

/** systemd's user manager serves all of a user's logins, so it counts only if it names this desktop. */
async function managerEnvironment({ kind, env }: DesktopAddress): Promise<Variables> {
  const variables = await askManager(env).catch((): Variables => ({}));
  const socket = (of: Variables): string => waylandSocket(env.XDG_RUNTIME_DIR ?? "", of.WAYLAND_DISPLAY ?? "");
  if (kind !== "x11") return socket(variables) === socket(env) ? variables : {};
  return variables.DISPLAY?.replace(/\.\d+$/, "") === env.DISPLAY ? without(variables, displayNames) : {};
}

async function askManager(env: Variables): Promise<Variables> {
  const bus = await Bus.open(sessionBusAddress(env), managerTimeoutMs);
  try {
    const [{ value }] = await bus.call<[Variant]>(getProperty(userManager, "Environment"), managerTimeoutMs);
    return parseVariables(value as string[]);
  } finally {
    bus.close();
  }
}

/**
 * XWayland comes first: it also has what the compositor has set since it started, such as Hyprland's `env` lines. A
 * compositor with capabilities cannot be read, but the session that started it can.
 */
function waylandEnvironment({ kind, pid, env }: DesktopAddress): Variables {
  if (pid === null) return {};
  const DISPLAY = xwaylandDisplay(pid);
  const xwayland = DISPLAY ? processesNamed(["Xwayland"]).filter((each) => commandLineOf(each).includes(DISPLAY)) : [];
  const XAUTHORITY = kind === "gnome" ? mutterAuthority(env.XDG_RUNTIME_DIR ?? "") : undefined;
  return {
    ...without(firstReadable([...xwayland, ...ancestorsOf(pid).slice(0, 2)]), displayNames),
    ...(DISPLAY && { DISPLAY }),
    ...(XAUTHORITY && { XAUTHORITY }),
    ...(env.SWAYSOCK && { I3SOCK: env.SWAYSOCK }),
  };
}

/** Mutter makes a new file at each start. */
function mutterAuthority(runtime: string): string | undefined {
  const madeAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const names = listFolder(runtime).filter((name) => name.startsWith(".mutter-Xwaylandauth."));
  return names.map((name) => join(runtime, name)).sort((a, b) => madeAt(b) - madeAt(a))[0];
}

/** An X server starts before its session, so it counts only where there is no window manager. */
async function x11Environment({ pid, env }: DesktopAddress): Promise<Variables> {
  const { windowManagerPid } = await import("../x11/window-manager-pid.js");
  const manager = await windowManagerPid(env);
  const pids = [...(manager === null ? [] : ancestorsOf(manager).slice(0, 2)), ...(pid === null ? [] : [pid])];
  return without(firstReadable(pids), displayNames);
}

function firstReadable(pids: readonly number[]): Variables {
  return pids.map(environmentOf).find((variables) => variables !== null) ?? {};
}
