import type { Lab } from "./index.js";

const script = `
  ps -eo pid=,ppid=,stat=,args= | awk -v me=$$ '$1 != me && $2 != me && $3 !~ /^Z/ { print "process", $1, $4, $5 }'
  find /tmp /var/tmp /run /dev/shm /home -type s -o -name '.X*-lock' -o -name 'truepoint-desktop-*' -o -path '*/truepoint/desktops/*'`;

/** Notes the lab's processes, sockets and desktops' folders, without the product. The function that it gives lists those that are new. */
export async function watchLeftovers(lab: Lab): Promise<() => Promise<string[]>> {
  const list = async (): Promise<string[]> => (await lab.run("sh", ["-c", script])).stdout.trimEnd().split("\n");
  const before = new Set(await list());
  return async () => (await list()).filter((line) => !before.has(line));
}
