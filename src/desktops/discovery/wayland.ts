import { basename, dirname } from "node:path";
import { listFolder } from "../../base/files.js";
import { lockHolder } from "../../base/processes.js";
import type { Identity, WaylandSocket } from "../backend.js";
import { backends } from "../registry.js";
import type { Candidate } from "./address.js";
import { isListening, realPath, statSocket, waylandSocket } from "./sockets.js";

/** The live compositors of a runtime directory, and the one that `WAYLAND_DISPLAY` names if that lies elsewhere. */
export async function waylandCompositors(runtime: string, env: NodeJS.ProcessEnv): Promise<Candidate[]> {
  const names = listFolder(runtime);
  // PipeWire also keeps a lock beside its socket, so other names count only when asked for.
  const displays = [...names.filter((name) => /^wayland-[^.]+$/.test(name)), env.WAYLAND_DISPLAY];
  const sockets = new Set(displays.flatMap((display) => (display ? [waylandSocket(runtime, display)] : [])));
  const found = await Promise.all([...sockets].map((socket) => compositorAt(socket, runtime, env)));
  return found.filter((candidate) => candidate !== null);
}

async function compositorAt(path: string, runtime: string, env: NodeJS.ProcessEnv): Promise<Candidate | null> {
  if (!(await isListening(path))) return null;
  let owner: number | null | undefined;
  const socket: WaylandSocket = {
    path,
    runtime,
    env,
    isNamed: !!env.WAYLAND_DISPLAY && waylandSocket(runtime, env.WAYLAND_DISPLAY) === path,
    owner: () => (owner === undefined ? (owner = lockHolder(`${path}.lock`)) : owner),
  };
  for (const { kind, detection } of backends) {
    const identity = await detection.identify?.(socket);
    if (identity) return candidateOf(socket, kind, identity);
  }
  return null;
}

async function candidateOf({ path, runtime }: WaylandSocket, kind: string, identity: Identity): Promise<Candidate> {
  const { inode, madeAt } = await statSocket(path);
  const inRuntime = dirname(path) === realPath(runtime);
  const name = basename(path);
  return {
    kind,
    label: identity.label ?? kind,
    id: inRuntime && /^[\w-]{1,24}$/.test(name) ? name : `wayland-i${inode}`,
    pid: identity.pid,
    since: madeAt,
    env: { WAYLAND_DISPLAY: inRuntime ? name : path, ...identity.env },
  };
}
