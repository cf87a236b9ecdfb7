import { TruepointError } from "../contract/errors.js";
import { pollUntil } from "../input/poll.js";
import { runProgram } from "./programs.js";
import { replyTimeoutMs } from "./replies.js";

export type Selection = "clipboard" | "primary";

export interface Clipboard {
  /** The formats in which its content is offered. */
  types(selection: Selection): Promise<string[]>;
  /** Offers `text`. Resolves to what puts back the earlier content, in the one format `kept`, or else empties it. */
  lend(selection: Selection, text: string, kept: string | null): Promise<() => Promise<void>>;
}

interface Tool {
  readonly textType: string;
  types(selection: Selection): Promise<Buffer>;
  read(selection: Selection, type: string): Promise<Buffer>;
  write(selection: Selection, type: string, bytes: Buffer): Promise<unknown>;
  clear(selection: Selection): Promise<unknown>;
}

export function waylandClipboard(env: Record<string, string>): Clipboard {
  const which = (selection: Selection): string[] => (selection === "primary" ? ["--primary"] : []);
  return through({
    textType: "text/plain;charset=utf-8",
    types: (selection) => runProgram("wl-paste", [...which(selection), "--list-types"], env),
    read: (selection, type) => runProgram("wl-paste", [...which(selection), "--no-newline", `--type=${type}`], env),
    write: (selection, type, bytes) => runProgram("wl-copy", [...which(selection), `--type=${type}`], env, bytes),
    clear: (selection) => runProgram("wl-copy", [...which(selection), "--clear"], env),
  });
}

export function x11Clipboard(env: Record<string, string>): Clipboard {
  const xclip = (selection: Selection, type: string, input?: Buffer): Promise<Buffer> =>
    runProgram("xclip", ["-selection", selection, "-target", type, input ? "-in" : "-out"], env, input);
  return through({
    textType: "UTF8_STRING",
    types: (selection) => xclip(selection, "TARGETS"),
    read: xclip,
    write: xclip,
    clear: (selection) => xclip(selection, "UTF8_STRING", Buffer.alloc(0)),
  });
}

/** Both programs fail when there is nothing to read. */
function noBytes(error: unknown): Buffer {
  if (error instanceof TruepointError && error.kind === "platform") return Buffer.alloc(0);
  throw error;
}

function through(tool: Tool): Clipboard {
  /** The program returns before the desktop has made it the owner. */
  async function offer(selection: Selection, type: string, bytes: Buffer): Promise<void> {
    await tool.write(selection, type, bytes);
    const offered = async (): Promise<boolean> => bytes.equals(await tool.read(selection, type).catch(noBytes));
    if (await pollUntil(offered, replyTimeoutMs)) return;
    throw new TruepointError("timeout", "The clipboard did not take the text.", {
      fix: "Stop any clipboard manager that rewrites what is copied, then try again.",
    });
  }
  return {
    types: async (selection) => (await tool.types(selection).catch(noBytes)).toString().split("\n").filter(Boolean),
    async lend(selection, text, kept) {
      const earlier = kept === null ? null : { type: kept, bytes: await tool.read(selection, kept) };
      const giveBack = async (): Promise<void> => {
        await (earlier?.bytes.length ? offer(selection, earlier.type, earlier.bytes) : tool.clear(selection));
      };
      await offer(selection, tool.textType, Buffer.from(text)).catch(async (error: unknown) => {
        await giveBack().catch(() => undefined);
        throw error;
      });
      return giveBack;
    },
  };
}
