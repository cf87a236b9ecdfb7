import { statSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../base/files.js";
import { processName } from "../../base/processes.js";
import type { Backend, Identity, WaylandSocket } from "../backend.js";
import type { Variables } from "../discovery/address.js";
import { libxkbcommon } from "../programs.js";
import { waylandSession } from "../wayland/session.js";

export const gnome: Backend = {
  kind: "gnome",
  detection: { identify },
  session: waylandSession(xwaylandAuthority),
  programs: [libxkbcommon],
  open: async (env) => (await import("./index.js")).openGnome(env),
  loadSetup: async () => (await import("./setup.js")).gnomeSetup,
};

async function identify({ env, isNamed, owner }: WaylandSocket): Promise<Identity | null> {
  const pid = owner();
  const isGnome =
    pid === null ? isNamed && /\bGNOME\b/.test(env.XDG_CURRENT_DESKTOP ?? "") : processName(pid) === "gnome-shell";
  return isGnome ? { pid } : null;
}

/** Mutter makes a new file at each start. */
function xwaylandAuthority({ XDG_RUNTIME_DIR: runtime = "" }: Variables): Variables {
  const madeAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const names = listFolder(runtime).filter((name) => name.startsWith(".mutter-Xwaylandauth."));
  const [newest] = names.map((name) => join(runtime, name)).sort((a, b) => madeAt(b) - madeAt(a));
  return newest ? { XAUTHORITY: newest } : {};
}
