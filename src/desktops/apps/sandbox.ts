import { readText } from "../../base/files.js";
import { ancestorsOf, processName } from "../../base/processes.js";

const sandboxPrograms = ["bwrap", "firejail"];

/**
 * A name for the sandbox that a process belongs to, or null. A sandboxed app reaches the accessibility bus through
 * `xdg-dbus-proxy`, so the bus gives the proxy's pid and the compositor the app's. This is what the two have in common:
 * Flatpak puts both in one systemd scope, and other sandboxes start both under one process.
 */
export function sandboxOf(pid: number): string | null {
  const scope = /\/(app-flatpak-[^/\n]+\.scope)/.exec(readText(`/proc/${pid}/cgroup`) ?? "")?.[1];
  if (scope) return scope;
  // One that truepoint itself runs in holds the whole desktop.
  const own = ancestorsOf(process.pid);
  const isSandbox = (each: number): boolean => !own.includes(each) && sandboxPrograms.includes(processName(each) ?? "");
  const outermost = ancestorsOf(pid).findLast(isSandbox);
  return outermost === undefined ? null : `process ${outermost}`;
}
