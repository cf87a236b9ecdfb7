import { execa } from "execa";
import { TruepointError } from "../contract/errors.js";
import { replyTimeoutMs } from "./replies.js";

/** What to install for each program, with pacman, apt and dnf. */
const packages = {
  xkbcomp: ["xorg-xkbcomp", "x11-xkb-utils", "xkbcomp"],
  xclip: ["xclip", "xclip", "xclip"],
  "wl-copy": ["wl-clipboard", "wl-clipboard", "wl-clipboard"],
  "wl-paste": ["wl-clipboard", "wl-clipboard", "wl-clipboard"],
} as const;

const mostBytes = 256 * 1024 * 1024;

/** Its output. With `input` it may stay in the background to serve that, and its output is not waited for. */
export async function runProgram(
  program: keyof typeof packages,
  args: readonly string[],
  env: Record<string, string>,
  input?: Buffer,
): Promise<Buffer> {
  const streams = input ? ({ input, stdout: "ignore", stderr: "ignore" } as const) : ({ stdin: "ignore" } as const);
  const result = await execa(program, args, {
    ...streams,
    env,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: mostBytes,
    timeout: replyTimeoutMs,
    reject: false,
  });
  if (!result.failed) return Buffer.from(result.stdout ?? []);
  if (result.code === "ENOENT") {
    const [pacman, apt, dnf] = packages[program];
    throw new TruepointError("input_unavailable", `This needs ${program}, which is not installed.`, {
      fix: `Install it: \`sudo pacman -S ${pacman}\`, \`sudo apt install ${apt}\` or \`sudo dnf install ${dnf}\`.`,
    });
  }
  const said = Buffer.from(result.stderr ?? []).toString();
  throw new TruepointError(result.timedOut ? "timeout" : "platform", `${result.shortMessage} ${said}`.trim(), {
    fix: `Check that ${program} works in this session, then try again.`,
  });
}
