import { fstatSync, writeFileSync } from "node:fs";
import { type Sent, TruepointError } from "../../contract/errors.js";

export interface Output {
  /** Waits for what has been printed, and gives the failure to write it, if any. `sent` is what the command sent. */
  finish(sent: Sent): Promise<TruepointError | null>;
}

/** `console.log` ignores a failed write, so this listens on the stream below it. */
export function watchOutput(): Output {
  const { stdout } = process;
  if (fstatSync(1).isFile()) stdout._write = writeWhole;
  let failure: NodeJS.ErrnoException | undefined;
  const note = (error: Error): void => void (failure ??= error);
  stdout.on("error", note);
  return {
    async finish(sent) {
      if (stdout.writableLength > 0) await new Promise((resolve) => stdout.write("", resolve));
      // A stream emits its error some ticks after the write.
      await new Promise((resolve) => setImmediate(resolve));
      stdout.off("error", note);
      // A reader such as `head` may leave early.
      if (!failure || failure.code === "EPIPE" || failure.code === "ECONNRESET") return null;
      const repeat = sent === "no" ? "Then try again." : "Do not repeat the act: take a screenshot to see its effect.";
      const act = { no: "", maybe: " The act may have been sent.", yes: " The act had already been sent." }[sent];
      return new TruepointError("platform", `The result could not be written: ${failure.message}.${act}`, {
        fix: `Make room on the disk, or send the output elsewhere. ${repeat}`,
        sent,
      });
    },
  };
}

/** Node's own stream for a file takes a short write, which a disk that fills up gives, for a whole one. */
function writeWhole(chunk: Buffer, _encoding: BufferEncoding, done: (error?: Error) => void): void {
  try {
    writeFileSync(1, chunk);
  } catch (error) {
    return done(error as Error);
  }
  done();
}
