import { spawnSync } from "node:child_process";
import { existsSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readText } from "../base/files.js";
import { processName } from "../base/processes.js";
import { pollUntil } from "../base/time.js";
import { realPath } from "../desktops/discovery/sockets.js";
import { displayLock, displayNumber, pidOfDisplay } from "../desktops/discovery/x-displays.js";
import type { DesktopRecord } from "../desktops/own/record.js";
import { processesTagged } from "../desktops/own/tag.js";
import { tryLock } from "../service/lock.js";
import { removeDeadSocket, socketsOf } from "./sockets.js";

/** How long programs get to end by themselves. */
const graceMs = 3000;
const servers = ["sway", "Xwayland", "dbus-daemon"];

/** Only the holder of this lock starts or sweeps the desktop. False too where the folder has just gone. */
export function lockDesktop(folder: string): boolean {
  try {
    return tryLock(join(folder, "keeper.lock"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
}

/** Ends every process of a desktop, and removes all that it made apart from its profile. */
export async function sweep(folder: string, record: DesktopRecord | null): Promise<void> {
  if (record) {
    const all = (): number[] => processesTagged(record.tag);
    const sockets = new Set([...record.sockets, ...socketsOf(all())]);
    // It is loaded late, since a start would wait for it too. The compositor may be what has crashed.
    await import("./close-windows.js")
      .then(({ closeWindows }) => closeWindows(record.variables.SWAYSOCK ?? ""))
      .catch(() => {});
    // Apps come first, so that they can write their settings while they still have a display and a bus.
    await signalUntilGone(() => all().filter((pid) => !servers.includes(processName(pid) ?? "")), "SIGTERM");
    await signalUntilGone(all, "SIGTERM");
    await signalUntilGone(all, "SIGKILL");
    await Promise.all([...sockets].map(removeDeadSocket));
    const display = displayNumber(record.variables.DISPLAY ?? "");
    if (display !== null && pidOfDisplay(display) === record.compositor) rmSync(displayLock(display), { force: true });
    removeFolder(record.temporary);
  }
  removeFolder(folder);
}

async function signalUntilGone(find: () => number[], signal: NodeJS.Signals): Promise<void> {
  const told = new Set<number>();
  await pollUntil(() => {
    const left = find();
    for (const pid of left.filter((each) => !told.has(each))) {
      told.add(pid);
      try {
        process.kill(pid, signal);
      } catch {
        // It has ended meanwhile.
      }
    }
    return left.length === 0;
  }, graceMs);
}

function removeFolder(folder: string): void {
  // The document portal mounts the person's files in the runtime directory. Nothing is ever deleted through a mount.
  for (const mount of mountsIn(folder)) spawnSync("fusermount3", ["-uz", mount], { stdio: "ignore", timeout: graceMs });
  if (!existsSync(folder)) return;
  const isClear = mountsIn(folder).length === 0;
  // The name is free at once, and whatever a new desktop makes under it is not deleted.
  const aside = join(dirname(folder), `.${basename(folder)}.${process.pid}`);
  renameSync(folder, aside);
  if (isClear) rmSync(aside, { recursive: true, force: true, maxRetries: 3 });
}

function mountsIn(folder: string): string[] {
  const real = realPath(folder);
  const points = (readText("/proc/self/mounts") ?? "").split("\n").map((line) => line.split(" ")[1] ?? "");
  return points
    .map((point) => point.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 8))))
    .filter((point) => point.startsWith(`${real}/`));
}
