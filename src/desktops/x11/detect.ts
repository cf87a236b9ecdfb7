import { processIds, processName, variablesOf } from "../../base/processes.js";
import type { Candidate } from "../discovery/address.js";
import { isListening, statSocket } from "../discovery/sockets.js";
import { displayNumber, displayNumbers, displaySocket, pidOfDisplay } from "../discovery/x-displays.js";

/** The desktop behind a display: the X server itself, or the compositor whose XWayland it is. */
export async function desktopOfDisplay(number: number, compositors: readonly Candidate[]): Promise<Candidate | null> {
  // A compositor writes its own pid here. It is read first because connecting would start XWayland.
  const pid = pidOfDisplay(number);
  const compositor = compositors.find((candidate) => pid !== null && candidate.pid === pid);
  if (compositor) return compositor;
  const socket = displaySocket(number);
  if (!(await isListening(socket))) return null;
  const { madeAt } = await statSocket(socket);
  return { kind: "x11", label: "X11", id: `x11-${number}`, pid, since: madeAt, env: { DISPLAY: `:${number}` } };
}

/** An X server keeps nothing in the runtime directory, so it is ours if a program with that directory runs on it. */
export async function x11Servers(runtime: string, compositors: readonly Candidate[]): Promise<Candidate[]> {
  const inUse = displayNumbers().filter((number) => clientOf(number, runtime) !== null);
  const found = await Promise.all(inUse.map((number) => desktopOfDisplay(number, compositors)));
  return found.filter((candidate): candidate is Candidate => candidate?.kind === "x11" && !isXwayland(candidate));
}

export function isXwayland({ kind, pid }: Candidate): boolean {
  return kind === "x11" && pid !== null && /^xwayland/i.test(processName(pid) ?? "");
}

/** A program of this session on the display, by preference one that knows the session bus. */
export function clientOf(number: number, runtime: string): number | null {
  let found: number | null = null;
  for (const pid of processIds()) {
    const env = variablesOf(pid, ["DISPLAY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"]);
    if (displayNumber(env.DISPLAY ?? "") !== number || env.XDG_RUNTIME_DIR !== runtime) continue;
    if (env.DBUS_SESSION_BUS_ADDRESS) return pid;
    found ??= pid;
  }
  return found;
}
