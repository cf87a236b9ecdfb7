import { lstat, readlink, realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { checkout } from "../host/paths.js";
import { payload } from "../host/payload.js";
import { stateFile } from "../host/state.js";
import { inside } from "../protocol.js";

/** The root's folders are mounted one by one, which leaves room to make mount points beside them. */
async function system(root: string): Promise<string[]> {
  const args = ["usr", "etc", "var"].flatMap((name) => ["--ro-bind", join(root, name), `/${name}`]);
  for (const name of ["bin", "sbin", "lib", "lib64"]) args.push("--symlink", `usr/${name}`, `/${name}`);
  // Without the empty cgroup folder, GNOME Shell cannot tell that systemd is absent, and gives up on Xwayland.
  args.push("--dev", "/dev", "--proc", "/proc", "--dir", "/sys/fs/cgroup");
  for (const path of ["/tmp", "/var/tmp", "/dev/shm", "/run", "/home"]) args.push("--perms", "1777", "--tmpfs", path);
  return [...args, "--perms", "1777", "--dir", "/tmp/.X11-unix", "--perms", "0777", "--dir", inside.home];
}

async function identity(uid: number, gid: number): Promise<Record<string, string>> {
  return {
    "/etc/passwd": await stateFile(`passwd-${uid}`, `lab:x:${uid}:${gid}::${inside.home}:/bin/bash\n`),
    "/etc/machine-id": await stateFile("machine-id", `${"1ab0".repeat(8)}\n`),
    // The root's own is a copy of the host's.
    "/etc/resolv.conf": await stateFile("resolv.conf", ""),
  };
}

/** A link cannot be mounted over, so its target has to be where the link points. */
async function linkedModules(): Promise<Record<string, string>> {
  const modules = join(checkout, "node_modules");
  if (!(await lstat(modules)).isSymbolicLink()) return {};
  return { [resolve(inside.checkout, await readlink(modules))]: await realpath(modules) };
}

export async function mounts(root: string, uid: number, gid: number): Promise<string[]> {
  const readOnly = {
    [inside.checkout]: checkout,
    ...(await linkedModules()),
    ...(await identity(uid, gid)),
    ...(await payload()),
  };
  const binds = Object.entries(readOnly).flatMap(([target, source]) => ["--ro-bind", source, target]);
  return [...(await system(root)), "--dir", "/lab", "--dir", inside.bin, ...binds];
}
