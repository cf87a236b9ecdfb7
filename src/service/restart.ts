import { constants } from "node:os";
import { getSystemErrorName } from "node:util";
import koffi from "koffi";

const F_SETFD = 2;

/**
 * Runs this program anew in the same process, with other arguments and variables. Changing `process.env` would leave
 * the old ones in /proc.
 */
export function restartWith(args: readonly string[], env: Record<string, string>): never {
  return replaceProcess([process.execPath, process.argv[1] ?? "", ...args], env);
}

/** Node 20 has no `process.execve`. `command` begins with a path. */
export function replaceProcess(command: readonly string[], env: Record<string, string>): never {
  const libc = koffi.load(null);
  const fcntl = libc.func("int fcntl(int, int, ...)");
  const execve = libc.func("int execve(const char *, const char **, const char **)");
  // Node marks even the standard streams to be closed.
  for (const descriptor of [0, 1, 2]) fcntl(descriptor, F_SETFD, "int", 0);
  // Node ignores these, and the new program would too.
  const setHandler = libc.func("void *signal(int, void *)");
  for (const name of ["SIGPIPE", "SIGXFSZ"] as const) setHandler(constants.signals[name], null);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  execve(command[0], [...command, null], [...variables, null]);
  throw new Error(`execve failed with ${getSystemErrorName(-koffi.errno())}`);
}
