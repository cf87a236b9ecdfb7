import { unescape } from "node:querystring";
import { TruepointError } from "../contract/errors.js";

/** The Unix socket that a D-Bus address names. An abstract socket's path starts with a NUL. */
export function socketOf(address: string, nodeVersion: string = process.versions.node): string {
  const keys = address
    .split(";")
    .filter((entry) => entry.startsWith("unix:"))
    .flatMap((entry) => entry.slice("unix:".length).split(","));
  const valueOf = (key: string): string | undefined =>
    keys.find((pair) => pair.startsWith(`${key}=`))?.slice(key.length + 1);
  const refuse = (why: string, fix: string): TruepointError =>
    new TruepointError("platform", `The D-Bus address ${JSON.stringify(address)} ${why}.`, { fix });

  const path = valueOf("path");
  const abstract = valueOf("abstract");
  if (!path && !abstract) throw refuse("names no Unix socket", "Use an address of the form unix:path=FILE.");
  // Older releases pad an abstract name with NULs, which makes it another name.
  if (!path && Number.parseInt(nodeVersion) < 22) {
    throw refuse(`is abstract, which Node ${nodeVersion} cannot reach`, "Run truepoint with Node 24 or later.");
  }
  return path ? unescape(path) : `\0${unescape(abstract ?? "")}`;
}

export function sessionBusAddress(env: NodeJS.ProcessEnv): string {
  return env.DBUS_SESSION_BUS_ADDRESS ?? `unix:path=${encodeURI(env.XDG_RUNTIME_DIR ?? "")}/bus`;
}

export function systemBusAddress(env: NodeJS.ProcessEnv): string {
  return env.DBUS_SYSTEM_BUS_ADDRESS ?? "unix:path=/run/dbus/system_bus_socket";
}
