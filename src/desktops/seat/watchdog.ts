import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { builtFile } from "../../base/package.js";
import type { Down } from "../../input/channel.js";

const release = builtFile("desktops/seat/release.js");
const script = 'while read -r line; do down=$line; done; [ -z "$down" ] || exec "$0" "$1" "$down"';

/**
 * What XTEST or a virtual pointer holds stays down when its client dies. So a shell, which costs next to no memory, is
 * told what is down. When its pipe from this process ends, it runs `release.js` for whatever it heard of last.
 */
export function watchdog(env: Record<string, string>): (down: Down) => void {
  let shell: ChildProcess | undefined;
  let told = "";
  return (down) => {
    const line = down.buttons.length + down.keys.length > 0 ? JSON.stringify(down) : "";
    if (line === told) return;
    if (!shell) {
      shell = spawn("/bin/sh", ["-c", script, process.execPath, release], {
        env: { ...process.env, ...env },
        stdio: ["pipe", "ignore", "ignore"],
        detached: true,
      });
      shell.on("error", console.error).unref();
      (shell.stdin as Socket).on("error", console.error).unref();
    }
    shell.stdin?.write(`${(told = line)}\n`);
  };
}
