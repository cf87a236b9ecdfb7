import { commandLineOf, processesNamed, processName } from "../../base/processes.js";
import type { Program } from "../../installer/program.js";
import type { Backend, Identity, WaylandSocket } from "../backend.js";
import type { Variables } from "../discovery/address.js";
import { libxkbcommon } from "../programs.js";
import { waylandSession } from "../wayland/session.js";

const libei: Program = {
  name: "libei.so.1",
  purpose: "input without uinput",
  packages: { pacman: "libei", apt: "libei1", dnf: "libei" },
};

export const kde: Backend = {
  kind: "kde",
  detection: { identify },
  session: waylandSession(xwaylandAuthority),
  programs: [libxkbcommon, libei],
  open: async (env) => (await import("./index.js")).openKde(env),
  loadSetup: async () => (await import("./setup.js")).kdeSetup,
};

/** In a Plasma session the socket is held by `kwin_wayland_wrapper`, which starts KWin again after a crash. */
async function identify({ env, isNamed, owner }: WaylandSocket): Promise<Identity | null> {
  const pid = owner();
  const isKwin =
    pid === null
      ? isNamed && /\bKDE\b/.test(env.XDG_CURRENT_DESKTOP ?? "")
      : processName(pid)?.startsWith("kwin_wayland");
  return isKwin ? { pid } : null;
}

/** The wrapper makes a new file at each start, and names it among KWin's arguments. */
function xwaylandAuthority({ WAYLAND_DISPLAY }: Variables): Variables {
  const after = (words: string[], option: string): string | undefined =>
    words.find((_, at) => words[at - 1] === option);
  const words = processesNamed(["kwin_wayland"])
    .map(commandLineOf)
    .find((each) => after(each, "--socket") === WAYLAND_DISPLAY);
  const XAUTHORITY = words && after(words, "--xwayland-xauthority");
  return XAUTHORITY ? { XAUTHORITY } : {};
}
