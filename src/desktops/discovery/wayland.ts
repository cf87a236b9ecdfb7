import { basename, dirname, join } from "node:path";
import { listFolder, readText } from "../../base/files.js";
import { hasOpen, lockHolder, processName } from "../../base/processes.js";
import type { DesktopKind } from "../desktop.js";
import type { Candidate } from "./address.js";
import { isListening, realPath, statSocket, waylandSocket } from "./sockets.js";

type Identity = { kind: DesktopKind | null; pid: number | null; env: Record<string, string> };

/** The live compositors of a runtime directory, and the one that `WAYLAND_DISPLAY` names if that lies elsewhere. */
export async function waylandCompositors(runtime: string, env: NodeJS.ProcessEnv): Promise<Candidate[]> {
  const names = listFolder(runtime);
  // PipeWire also keeps a lock beside its socket, so other names count only when asked for.
  const displays = [...names.filter((name) => /^wayland-[^.]+$/.test(name)), env.WAYLAND_DISPLAY];
  const sockets = new Set(displays.flatMap((display) => (display ? [waylandSocket(runtime, display)] : [])));
  const found = await Promise.all([...sockets].map((socket) => compositorAt(socket, runtime, env)));
  return found.filter((candidate) => candidate !== null);
}

async function compositorAt(socket: string, runtime: string, env: NodeJS.ProcessEnv): Promise<Candidate | null> {
  if (!(await isListening(socket))) return null;
  const hyprland = await asHyprland(socket, runtime);
  const lock = `${socket}.lock`;
  const holder = hyprland?.pid ?? swaySockets(runtime).find(({ pid }) => hasOpen(pid, lock))?.pid ?? lockHolder(lock);
  const identity: Identity = hyprland ??
    (await asSway(socket, holder, runtime, env)) ??
    asGnome(socket, holder, runtime, env) ?? { kind: null, pid: holder, env: {} };
  const { inode, madeAt } = await statSocket(socket);
  const inRuntime = dirname(socket) === realPath(runtime);
  const name = basename(socket).replace(/[^\w-]/g, "_");
  return {
    kind: identity.kind,
    label: identity.kind ?? (holder === null ? null : processName(holder)) ?? "an unknown compositor",
    id: inRuntime && name === basename(socket) && name.length <= 24 ? name : `wayland-i${inode}`,
    pid: identity.pid,
    since: madeAt,
    env: { WAYLAND_DISPLAY: inRuntime ? basename(socket) : socket, ...identity.env },
  };
}

async function asHyprland(socket: string, runtime: string): Promise<Identity | null> {
  for (const signature of listFolder(join(runtime, "hypr"))) {
    const folder = join(runtime, "hypr", signature);
    const [pid, display] = (readText(join(folder, "hyprland.lock")) ?? "").split("\n");
    // The event socket is probed because a silent connection to the request socket stalls the compositor.
    if (display && waylandSocket(runtime, display) === socket && (await isListening(join(folder, ".socket2.sock")))) {
      return { kind: "hyprland", pid: Number(pid), env: { HYPRLAND_INSTANCE_SIGNATURE: signature } };
    }
  }
  return null;
}

/** sway names its socket after its pid. */
function swaySockets(runtime: string): { pid: number; path: string }[] {
  return listFolder(runtime).flatMap((name) => {
    const pid = /^sway-ipc\.\d+\.(\d+)\.sock$/.exec(name)?.[1];
    return pid ? { pid: Number(pid), path: join(runtime, name) } : [];
  });
}

async function asSway(
  socket: string,
  holder: number | null,
  runtime: string,
  env: NodeJS.ProcessEnv,
): Promise<Identity | null> {
  const own = swaySockets(runtime).find(({ pid }) => pid === holder);
  const paths = own ? [own.path] : [];
  // sway also takes a path of the person's choosing, and a sandbox may hide its pid.
  const unproved =
    holder === null
      ? isNamed(socket, runtime, env)
      : processName(holder) === "sway" && !/sway-ipc\.\d+\.\d+\.sock$/.test(env.SWAYSOCK ?? "");
  if (env.SWAYSOCK && unproved) paths.push(env.SWAYSOCK);
  for (const path of paths) {
    if (await isListening(path)) return { kind: "sway", pid: holder, env: { SWAYSOCK: realPath(path) } };
  }
  return null;
}

function asGnome(socket: string, holder: number | null, runtime: string, env: NodeJS.ProcessEnv): Identity | null {
  const isGnome =
    holder === null
      ? isNamed(socket, runtime, env) && /\bGNOME\b/.test(env.XDG_CURRENT_DESKTOP ?? "")
      : processName(holder) === "gnome-shell";
  return isGnome ? { kind: "gnome", pid: holder, env: {} } : null;
}

function isNamed(socket: string, runtime: string, env: NodeJS.ProcessEnv): boolean {
  return !!env.WAYLAND_DISPLAY && waylandSocket(runtime, env.WAYLAND_DISPLAY) === socket;
}
