import { execa } from "execa";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { lstat, mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { cache } from "./paths.js";
import { removeAsRoot } from "./privileges.js";
import { say } from "./progress.js";

const interrupts = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The kernel frees the lock when `cat` loses its input, so a process that dies leaves no stale lock. */
async function withLock(path: string, work: () => Promise<void>): Promise<void> {
  if ((await execa("flock", ["--nonblock", path, "true"], { reject: false })).failed) {
    say("waiting for another process, which is building the same thing");
  }
  const holder = execa("flock", [path, "cat"], { detached: true });
  holder.stdin.write("\n");
  await Promise.race([once(holder.stdout, "data"), holder]);
  try {
    await work();
  } finally {
    holder.stdin.end();
    await holder;
  }
}

/** Lets `work` clean up before an interrupt takes its course. */
async function interruptible(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of interrupts) process.on(name, interrupt);
  try {
    await work(controller.signal);
  } finally {
    for (const name of interrupts) process.off(name, interrupt);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason as NodeJS.Signals);
  }
}

export async function remove(path: string): Promise<void> {
  if (!existsSync(path)) return;
  const mine = (await lstat(path)).uid === process.getuid?.();
  await (mine ? execa("rm", ["-rf", "--one-file-system", "--", path]) : removeAsRoot(path));
}

/** Returns the path of a file or folder in the cache. What is there under that name is always complete. */
export async function cached(
  name: string,
  build: (path: string, signal: AbortSignal) => Promise<void>,
): Promise<string> {
  const path = join(cache, name);
  if (existsSync(path)) return path;
  await mkdir(cache, { recursive: true });
  await withLock(`${path}.lock`, async () => {
    if (existsSync(path)) return;
    const partial = `${path}.partial`;
    await remove(partial);
    await interruptible(async (signal) => {
      try {
        await build(partial, signal);
        await rename(partial, path);
      } finally {
        await remove(partial);
      }
    });
  });
  return path;
}
