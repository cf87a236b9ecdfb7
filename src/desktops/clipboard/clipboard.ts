import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { withDeadline } from "../../base/deadline.js";
import { builtFile } from "../../base/package.js";
import { TruepointError } from "../../contract/errors.js";
import { replyTimeoutMs, silent } from "../ipc/replies.js";
import type { Selection, SelectionAccess, SelectionAddress } from "./access.js";
import type { HolderReport, HolderRequest } from "./holder.js";
import { openSelection } from "./open.js";
import { type ClipboardText, readText } from "./read-text.js";

export type { Selection };

export interface Clipboard {
  /** The formats in which its content is offered. None only if it is empty. */
  types(selection: Selection): Promise<string[]>;
  /**
   * Offers `text`, marked as a secret. Resolves to what puts the earlier content back, in all its formats; the end of
   * this process does that too. If the content cannot be saved, it fails and leaves the clipboard alone.
   */
  lend(selection: Selection, text: string): Promise<() => Promise<void>>;
  /** Fails for an entry that a password manager has marked. */
  read(): Promise<ClipboardText>;
  /** Resolves once `text` is on offer. It stays until something else is copied, even if this process ends. */
  copy(text: string): Promise<void>;
}

const holderProgram = builtFile("desktops/clipboard/holder.js");
const who = "truepoint's clipboard holder";

export const waylandClipboard = (env: Record<string, string>): Clipboard => clipboardOf("wayland", env);
export const x11Clipboard = (env: Record<string, string>): Clipboard => clipboardOf("x11", env);

function clipboardOf(protocol: SelectionAddress["protocol"], env: Record<string, string>): Clipboard {
  async function ask<T>(selection: Selection, question: (access: SelectionAccess) => Promise<T>): Promise<T> {
    const access = await openSelection({ protocol, env, selection });
    return question(access).finally(() => access.close());
  }
  return {
    types: (selection) => ask(selection, (access) => access.types()),
    lend: async (selection, text) => (await startHolder({ protocol, env, selection, text })).giveBack,
    read: () => ask("clipboard", readText),
    copy: async (text) =>
      (await startHolder({ protocol, env, selection: "clipboard", text, lasting: true })).disconnect(),
  };
}

async function startHolder(request: HolderRequest): Promise<{ giveBack: () => Promise<void>; disconnect: () => void }> {
  // In a session of its own, so that what ends the service does not reach it.
  const holder = spawn(process.execPath, [holderProgram], {
    cwd: "/",
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
  });
  holder.on("error", () => holder.stdout.push(null)).unref();
  holder.stdin.on("error", () => {}).write(`${JSON.stringify(request)}\n`);
  const reports = createInterface(holder.stdout)[Symbol.asyncIterator]();

  async function nextReport(): Promise<void> {
    const { done, value } = await withDeadline(reports.next(), replyTimeoutMs, () => silent(who));
    if (done) throw new TruepointError("platform", `${who} has ended.`, { fix: "Try again." });
    const { error } = JSON.parse(value) as HolderReport;
    if (error) throw new TruepointError(error.kind, error.message, error);
  }
  function disconnect(): void {
    holder.stdin.destroy();
    holder.stdout.destroy();
  }

  await nextReport().catch((error: unknown) => {
    disconnect();
    throw error;
  });
  function giveBack(): Promise<void> {
    holder.stdin.end();
    return nextReport().finally(disconnect);
  }
  return { giveBack, disconnect };
}
