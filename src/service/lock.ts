import { closeSync, fstatSync, openSync } from "node:fs";
import koffi from "koffi";

const exclusiveWithoutWaiting = 2 | 4;

/** Takes a lock on an open file, until that is closed. */
export function tryLockDescriptor(descriptor: number): boolean {
  return koffi.load("libc.so.6").func("int flock(int fd, int operation)")(descriptor, exclusiveWithoutWaiting) === 0;
}

/** Takes a lock for the rest of this process's life. The kernel frees it however the process ends, so none is stale. */
export function tryLock(path: string): boolean {
  const descriptor = openSync(path, "a", 0o600);
  // Its last holder may have removed the file before it let go.
  if (tryLockDescriptor(descriptor) && fstatSync(descriptor).nlink > 0) return true;
  closeSync(descriptor);
  return false;
}
