import { join } from "node:path";
import type { Command } from "../host/privileges.js";

/**
 * The root's own QEMU, on the root's libraries and firmware. The host's may be too old: before 8.1, one emulated
 * processor can keep running code that the other has just patched, and the guest's kernel panics with "Oops: int3".
 */
export function emulator(root: string): Command {
  const libraries = join(root, "usr/lib/x86_64-linux-gnu");
  return [
    "env",
    `QEMU_MODULE_DIR=${join(libraries, "qemu")}`,
    ...[join(libraries, "ld-linux-x86-64.so.2"), "--library-path", libraries],
    join(root, "usr/bin/qemu-system-x86_64"),
    "-no-user-config",
    ...["qemu", "seabios"].flatMap((firmware) => ["-L", join(root, "usr/share", firmware)]),
  ];
}
