import { execa } from "execa";
import { mapAsync } from "../../base/async.js";
import { readText } from "../../base/files.js";
import { processName, withDescendants } from "../../base/processes.js";

const shells = /^(ba|z|da|k|mk|tc|fi|c)?sh$|^(nu|elvish|xonsh)$/;
/** The major number of the first 2^20 pseudo-terminals. */
const ptyMajor = 136;

/** A process's controlling terminal, as a device number, and the process group that is in front on it. */
function ttyOf(pid: number): { device: number; foreground: number } {
  const stat = readText(`/proc/${pid}/stat`) ?? "";
  const [, , , , device = 0, foreground = 0] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
  return { device, foreground };
}

/**
 * Whether what is typed into a terminal is sure to show, in each of its tabs. A password prompt turns the echo off. So does
 * any program that edits its own line, and only a shell is then trusted to draw it: `ssh` may lead to a prompt elsewhere.
 */
export async function showsWhatIsTyped(terminal: number): Promise<boolean> {
  const ttys = new Map(
    withDescendants(terminal)
      .map(ttyOf)
      .map(({ device, foreground }) => [device, foreground]),
  );
  for (const outer of [0, ttyOf(terminal).device]) ttys.delete(outer);
  const shown = await mapAsync([...ttys], async ([device, foreground]) => {
    if (((device >> 8) & 0xfff) !== ptyMajor) return false;
    const path = `/dev/pts/${(device & 0xff) | ((device >> 12) & 0xfff00)}`;
    const { stdout = "" } = await execa("stty", ["-a", "-F", path], { reject: false });
    const flags = stdout.split(/\s+/);
    return flags.includes("echo") || (flags.includes("-icanon") && shells.test(processName(foreground) ?? ""));
  });
  return shown.length > 0 && shown.every(Boolean);
}
