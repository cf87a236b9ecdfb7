import { execa } from "execa";
import { userInfo } from "node:os";
import { asRoot, isRoot, type Command } from "../host/privileges.js";
import { openSession, type Session } from "../host/session.js";
import { ensureTools } from "../host/tools.js";
import { inside } from "../protocol.js";
import { mounts } from "./mounts.js";

const isolation = ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--hostname", "localhost"];
const lifetime = ["--die-with-parent", "--new-session", "--clearenv", "--chdir", inside.home];
const agent = [`${inside.bin}/node`, inside.agent, "container"];

async function hasUserNamespaces(): Promise<boolean> {
  const trial = ["--unshare-user", ...isolation, "--ro-bind", "/", "/", "true"];
  return !(await execa("bwrap", trial, { reject: false })).failed;
}

/** Compositors and browsers refuse to run as root, so the session's user never is. */
async function command(root: string): Promise<Command> {
  if (await hasUserNamespaces()) {
    const user = ["--unshare-user", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"];
    return ["bwrap", ...user, ...isolation, ...lifetime, ...(await mounts(root, 1000, 1000)), ...agent];
  }
  const { uid, gid } = isRoot ? { uid: 1000, gid: 1000 } : userInfo();
  const becomeUser = ["/usr/bin/setpriv", `--reuid=${uid}`, `--regid=${gid}`, "--clear-groups", "--inh-caps=-all"];
  return asRoot("to make a container, because this system restricts user namespaces", [
    "bwrap",
    ...isolation,
    ...lifetime,
    ...(await mounts(root, uid, gid)),
    ...becomeUser,
    ...agent,
  ]);
}

export async function startContainer(root: string): Promise<Session> {
  await ensureTools(["bubblewrap"], "to run a desktop in a container");
  return openSession({ what: "the container", command: await command(root), timeoutMs: 60_000 });
}
