import { ancestorsOf, commandLineOf, processesNamed } from "../../base/processes.js";
import type { Session } from "../backend.js";
import type { Variables } from "../discovery/address.js";
import { firstReadable, pick, pickFromProcess, sessionVariables } from "../discovery/session.js";
import { waylandSocket } from "../discovery/sockets.js";
import { xwaylandDisplay } from "../discovery/x-displays.js";

/** `extraVariables` gives those that the compositor sets for its apps, and that no process can be asked for. */
export function waylandSession(extraVariables: (env: Variables) => Variables = () => ({})): Session {
  return {
    // The compositor's values come first: the caller's may be an ssh login's, or those of the desktop around it.
    accessVariables: ({ pid }, caller) => ({
      ...pick(caller, sessionVariables),
      ...pickFromProcess(pid, sessionVariables),
    }),

    async appVariables({ pid, env }, manager, withoutDisplays) {
      const socket = (of: Variables): string => waylandSocket(env.XDG_RUNTIME_DIR ?? "", of.WAYLAND_DISPLAY ?? "");
      const managed = socket(manager) === socket(env) ? manager : {};
      if (pid === null) return managed;
      const DISPLAY = xwaylandDisplay(pid);
      const xwayland = DISPLAY
        ? processesNamed(["Xwayland"]).filter((each) => commandLineOf(each).includes(DISPLAY))
        : [];
      // XWayland comes first: it also has what the compositor has set since it started, such as Hyprland's `env` lines.
      // A compositor with capabilities cannot be read, but the session that started it can.
      const inherited = firstReadable([...xwayland, ...ancestorsOf(pid).slice(0, 2)]);
      // A session that systemd did not start has told the manager only a few variables, so its own come first.
      return { ...managed, ...withoutDisplays(inherited), ...(DISPLAY && { DISPLAY }), ...extraVariables(env) };
    },
  };
}
