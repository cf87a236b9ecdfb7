import { createInterface } from "node:readline/promises";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

/** Whatever arrives this soon was typed before the question, perhaps by the agent itself. */
const typeAheadMs = 100;

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Anything but a yes is a no, the end of input and an abort too. */
export async function askYesOrNo(question: string, signal?: AbortSignal): Promise<boolean> {
  if (process.stdin.readableEnded) return false;
  const lines = createInterface({ input: process.stdin, output: process.stderr, signal });
  const closed = new Promise<string>((resolve) => lines.once("close", () => resolve("")));
  // Readline takes Ctrl-C for itself.
  lines.once("SIGINT", () => {
    lines.close();
    process.kill(process.pid, "SIGINT");
  });
  const answer = async (): Promise<string> => {
    await sleep(typeAheadMs, null, { signal });
    // The timer may have fired before the input was looked at.
    await nextTurn();
    lines.write(null, { ctrl: true, name: "e" });
    lines.write(null, { ctrl: true, name: "u" });
    console.error(question);
    return lines.question("Allow it? [y/N] ");
  };
  try {
    return /^y(es)?$/i.test((await Promise.race([answer().catch(() => ""), closed])).trim());
  } finally {
    lines.close();
  }
}
