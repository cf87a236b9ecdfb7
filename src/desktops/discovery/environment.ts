import { userInfo } from "node:os";
import { parseVariables } from "../../base/processes.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus, getProperty, type Variant } from "../../transport/dbus.js";
import type { RunningDesktop } from "../backend.js";
import { requireRunning } from "../own/record.js";
import { backendOf, backends } from "../registry.js";
import type { DesktopAddress, Variables } from "./address.js";

const desktopVariables = backends.flatMap(({ detection }) => detection.variable ?? []);
/** A compositor's own values of these name the desktop around it, or an earlier login's. */
const displayNames = new RegExp(
  `^(WAYLAND_DISPLAY|${desktopVariables.flatMap(({ name, aliases = [] }) => [name, ...aliases]).join("|")})$`,
);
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
  if (address.name) return (await requireRunning(address.env, address.name)).variables;
  const manager = await askManager(address.env).catch((): Variables => ({}));
  const session = await backendOf(address.kind).session.appVariables(address, manager, (all) =>
    without(all, displayNames),
  );
  const all = { ...loginEnvironment(), ...session };
  return { ...without(all, perProcess), ...address.env };
}

export function withAppVariables(address: DesktopAddress): RunningDesktop {
  return { ...address, appVariables: () => desktopEnvironment(address) };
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

async function askManager(env: Variables): Promise<Variables> {
  const bus = await Bus.open(sessionBusAddress(env), managerTimeoutMs);
  try {
    const [{ value }] = await bus.call<[Variant]>(getProperty(userManager, "Environment"), managerTimeoutMs);
    return parseVariables(value as string[]);
  } finally {
    bus.close();
  }
}
