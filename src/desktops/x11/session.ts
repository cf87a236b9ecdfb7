import { ancestorsOf } from "../../base/processes.js";
import type { Session } from "../backend.js";
import { firstReadable, pick, pickFromProcess, sessionVariables } from "../discovery/session.js";
import { displayNumber } from "../discovery/x-displays.js";
import { clientOf } from "./detect.js";

/** An X server is started before its session, so only its clients know the session's variables. */
export const x11Session: Session = {
  accessVariables({ env }, caller, runtime) {
    const names = [...sessionVariables, "XAUTHORITY"];
    const callers = pick(caller, names);
    if (caller.DISPLAY && caller.DBUS_SESSION_BUS_ADDRESS && caller.XAUTHORITY) return callers;
    const clients = pickFromProcess(clientOf(displayNumber(env.DISPLAY ?? "") ?? 0, runtime), names);
    // A caller without a display may be an ssh login, which has a bus of its own.
    return caller.DISPLAY ? { ...clients, ...callers } : { ...callers, ...clients };
  },

  async appVariables({ pid, env }, manager, withoutDisplays) {
    const { windowManagerPid } = await import("./window-manager-pid.js");
    const windowManager = await windowManagerPid(env);
    // The server itself counts only where there is no window manager.
    const pids = [
      ...(windowManager === null ? [] : ancestorsOf(windowManager).slice(0, 2)),
      ...(pid === null ? [] : [pid]),
    ];
    const managed = manager.DISPLAY?.replace(/\.\d+$/, "") === env.DISPLAY ? manager : {};
    return withoutDisplays({ ...managed, ...firstReadable(pids) });
  },
};
