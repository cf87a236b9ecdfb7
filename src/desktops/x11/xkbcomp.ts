import { execa } from "execa";
import { TruepointError } from "../../contract/errors.js";
import { replyTimeoutMs } from "../ipc/replies.js";

/** What to install for each program, with pacman, apt and dnf. */
const packages = {
  xkbcomp: ["xorg-xkbcomp", "x11-xkb-utils", "xkbcomp"],
} as const;

/** Its output. */
export async function runProgram(
  program: keyof typeof packages,
  args: readonly string[],
  env: Record<string, string>,
): Promise<Buffer> {
  const result = await execa(program, args, {
    stdin: "ignore",
    env,
    encoding: "buffer",
    stripFinalNewline: false,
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
