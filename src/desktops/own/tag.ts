// How the processes of an own desktop are recognised. A process group, a parent and a variable can all be left behind by
// a daemon, and a cgroup needs systemd. A resource limit needs no privilege, is inherited through every fork and exec,
// and can be read in /proc. Linux has not enforced the limit on file locks since 2.4, so that one carries a random number.
import koffi from "koffi";
import { readText } from "../../base/files.js";
import { isOurs, processIds, processState } from "../../base/processes.js";
import { TruepointError } from "../../contract/errors.js";

const RLIMIT_LOCKS = 10;

/** Makes this process, and all that it starts from now on, end with that desktop. */
export function takeTag(tag: number): void {
  const libc = koffi.load(null);
  const limits = new BigUint64Array(2);
  libc.func("int getrlimit64(int, void *)")(RLIMIT_LOCKS, limits);
  limits[0] = BigInt(tag);
  if (libc.func("int setrlimit64(int, void *)")(RLIMIT_LOCKS, limits) === 0) return;
  throw new TruepointError("platform", "The limit on file locks, which marks a desktop's processes, cannot be set.", {
    fix: "Remove the hard limit on `locks` from /etc/security/limits.conf, and log in again.",
  });
}

/** The live processes that have the tag, apart from this one. */
export function processesTagged(tag: number): number[] {
  const line = new RegExp(`^Max file locks +${tag} `, "m");
  const isTagged = (pid: number): boolean => line.test(readText(`/proc/${pid}/limits`) ?? "");
  return processIds().filter((pid) => pid !== process.pid && isTagged(pid) && isOurs(pid) && processState(pid) !== "Z");
}
