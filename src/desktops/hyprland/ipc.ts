import { join } from "node:path";
import type { z } from "zod";
import { exchange } from "../ipc/exchange.js";
import { parseReply } from "../ipc/replies.js";
import { type Answers, queries } from "./replies.js";

/** Up to 0.56, Hyprland reads chunks of this size until one is short, and stands still while it waits for that one. */
const chunkBytes = 1023;

/** The request socket. */
export class HyprlandIpc {
  readonly #socket: string;

  constructor(folder: string) {
    this.#socket = join(folder, ".socket.sock");
  }

  /** Hyprland answers a batch without doing anything in between, so the answers agree with each other. */
  async ask<Name extends keyof Answers>(...names: Name[]): Promise<Pick<Answers, Name>> {
    return parseAnswers(names, await this.batch(names.map(requestOf)));
  }

  async batch(requests: readonly string[]): Promise<string[]> {
    const text = `[[BATCH]]${requests.join(";")}`;
    const padding = Buffer.byteLength(text) % chunkBytes === 0 ? " " : "";
    const reply = await exchange("Hyprland", this.#socket, Buffer.from(text + padding));
    // A title may be invalid UTF-8, which decoding replaces.
    return reply
      .toString()
      .split("\n\n\n")
      .map((part) => part.trim());
  }
}

export function requestOf(name: keyof Answers): string {
  return `j/${queries[name][0]}`;
}

export function parseAnswers<Name extends keyof Answers>(
  names: readonly Name[],
  parts: readonly string[],
): Pick<Answers, Name> {
  const answers = names.map((name, index) => {
    // A keyboard without an active layout gets a word that is not JSON.
    const part = (parts[index] ?? "").replace(/(?<=^\s*"active_layout_index": )none/gm, "0");
    return [name, parseReply("Hyprland", queries[name][1] as z.ZodType, part)];
  });
  return Object.fromEntries(answers);
}
