import { execa } from "execa";
import { TruepointError } from "../../contract/errors.js";
import { installAdvice } from "../../installer/program.js";
import { replyTimeoutMs } from "../ipc/replies.js";
import { xkbcomp } from "./programs.js";

/** Its output. */
export async function runXkbcomp(args: readonly string[], env: Record<string, string>): Promise<Buffer> {
  const result = await execa(xkbcomp.name, args, {
    stdin: "ignore",
    env,
    encoding: "buffer",
    stripFinalNewline: false,
    timeout: replyTimeoutMs,
    reject: false,
  });
  if (!result.failed) return Buffer.from(result.stdout ?? []);
  if (result.code === "ENOENT") {
    throw new TruepointError("input_unavailable", "This needs xkbcomp, which is not installed.", {
      fix: installAdvice(xkbcomp),
    });
  }
  const said = Buffer.from(result.stderr ?? []).toString();
  throw new TruepointError(result.timedOut ? "timeout" : "platform", `${result.shortMessage} ${said}`.trim(), {
    fix: "Check that xkbcomp works in this session, then try again.",
  });
}
