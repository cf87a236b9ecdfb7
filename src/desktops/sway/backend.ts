import { join } from "node:path";
import { listFolder } from "../../base/files.js";
import { hasOpen, processName } from "../../base/processes.js";
import type { Backend, Identity, WaylandSocket } from "../backend.js";
import { isListening, realPath } from "../discovery/sockets.js";
import { grim, libxkbcommon } from "../programs.js";
import { waylandSession } from "../wayland/session.js";

export const sway: Backend = {
  kind: "sway",
  detection: {
    identify,
    variable: {
      name: "SWAYSOCK",
      aliases: ["I3SOCK"],
      find: async (value, compositors) => compositors.find(({ env }) => env.SWAYSOCK === realPath(value)) ?? null,
    },
  },
  session: waylandSession(({ SWAYSOCK }) => ({ ...(SWAYSOCK && { I3SOCK: SWAYSOCK }) })),
  programs: [grim, libxkbcommon],
  open: async (env) => (await import("./index.js")).openSway(env),
};

async function identify({ path, runtime, env, isNamed, owner }: WaylandSocket): Promise<Identity | null> {
  const sockets = ipcSockets(runtime);
  // Looking at a few processes' open files is quicker than asking the kernel for the lock's owner.
  const pid = sockets.find((each) => hasOpen(each.pid, `${path}.lock`))?.pid ?? owner();
  const own = sockets.find((each) => each.pid === pid);
  const paths = own ? [own.path] : [];
  // sway also takes a path of the person's choosing, and a sandbox may hide its pid.
  const unproved =
    pid === null ? isNamed : processName(pid) === "sway" && !/sway-ipc\.\d+\.\d+\.sock$/.test(env.SWAYSOCK ?? "");
  if (env.SWAYSOCK && unproved) paths.push(env.SWAYSOCK);
  for (const each of paths) {
    if (await isListening(each)) return { pid, env: { SWAYSOCK: realPath(each) } };
  }
  return null;
}

/** sway names its socket after its pid. */
function ipcSockets(runtime: string): { pid: number; path: string }[] {
  return listFolder(runtime).flatMap((name) => {
    const pid = /^sway-ipc\.\d+\.(\d+)\.sock$/.exec(name)?.[1];
    return pid ? { pid: Number(pid), path: join(runtime, name) } : [];
  });
}
