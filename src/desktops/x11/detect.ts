import { processIds, processName, variablesOf } from "../../base/processes.js";
import { TruepointError } from "../../contract/errors.js";
import type { Detection } from "../backend.js";
import type { Candidate } from "../discovery/address.js";
import { isListening, statSocket } from "../discovery/sockets.js";
import { displayNumber, displayNumbers, displaySocket, pidOfDisplay } from "../discovery/x-displays.js";

export const x11Detection: Detection = {
  findServers: x11Servers,
  variable: {
    name: "DISPLAY",
    async find(value, compositors, named) {
      const number = displayNumber(value);
      const found = number === null ? null : await desktopOfDisplay(number, compositors);
      // Where the compositor's pid is hidden, its XWayland cannot be told from an X server of its own.
      const mayBeXwayland = found && (found.refusal || named.some((other) => other.pid === null));
      return (mayBeXwayland && named[0]) || found;
    },
  },
};

export function xwaylandRefusal(display: string | undefined): TruepointError {
  return new TruepointError("unsupported", `DISPLAY=${display} is XWayland, which sees only part of its desktop.`, {
    fix: "Set WAYLAND_DISPLAY and XDG_RUNTIME_DIR to the compositor's.",
  });
}

/** The desktop behind a display: the X server itself, or the compositor whose XWayland it is. */
async function desktopOfDisplay(number: number, compositors: readonly Candidate[]): Promise<Candidate | null> {
  // A compositor writes its own pid here. It is read first because connecting would start XWayland.
  const pid = pidOfDisplay(number);
  const compositor = compositors.find((candidate) => pid !== null && candidate.pid === pid);
  if (compositor) return compositor;
  const socket = displaySocket(number);
  if (!(await isListening(socket))) return null;
  const { madeAt } = await statSocket(socket);
  const DISPLAY = `:${number}`;
  const isXwayland = pid !== null && /^xwayland/i.test(processName(pid) ?? "");
  const refusal = isXwayland ? xwaylandRefusal(DISPLAY) : undefined;
  return { kind: "x11", label: "X11", id: `x11-${number}`, pid, since: madeAt, env: { DISPLAY }, refusal };
}

/** An X server keeps nothing in the runtime directory, so it is ours if a program with that directory runs on it. */
async function x11Servers(runtime: string, compositors: readonly Candidate[]): Promise<Candidate[]> {
  const inUse = displayNumbers().filter((number) => clientOf(number, runtime) !== null);
  const found = await Promise.all(inUse.map((number) => desktopOfDisplay(number, compositors)));
  return found.filter((candidate): candidate is Candidate => candidate?.kind === "x11" && !candidate.refusal);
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
