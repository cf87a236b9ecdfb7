import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

/** The first line that a child prints, after which its output is closed. Null if it ends, or fails to start, without one. */
export async function firstLineOf(child: ChildProcess): Promise<string | null> {
  const output = child.stdout as Readable;
  child.on("error", () => output.push(null));
  for await (const line of createInterface(output)) {
    output.destroy();
    return line;
  }
  return null;
}
