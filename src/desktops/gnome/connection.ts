import { connect, type Socket } from "node:net";
import { TruepointError } from "../../contract/errors.js";
import { withDeadline } from "../../base/deadline.js";
import { checkReply, parseReply, replyTimeoutMs, silent } from "../ipc/replies.js";
import { type Method, type Methods, protocolVersion, type Request } from "./protocol.js";
import { greetingSchema, replySchema, resultSchemas } from "./replies.js";

const who = "GNOME Shell";

/** The extension decodes what it reads piece by piece, which would tear a character of several bytes. */
function inAscii(request: Request): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(request).replace(/[^ -~]/g, escape);
}

/** One connection to the extension, on which requests take turns. */
export class ExtensionConnection {
  /** The version that the extension speaks. */
  protocol = 0;
  readonly #socket: Socket;
  readonly #chunks: AsyncIterator<Buffer>;
  #unread: Buffer = Buffer.alloc(0);
  #turn: Promise<unknown> = Promise.resolve();

  /** Null when nothing listens. */
  static async open(path: string): Promise<ExtensionConnection | null> {
    const connection = new ExtensionConnection(connect(path));
    try {
      connection.protocol = (
        await connection.#queue(async () => parseReply(who, greetingSchema, await connection.#line()))
      ).protocol;
      return connection;
    } catch (error) {
      if (error instanceof TruepointError && error.kind === "timeout") throw error;
      return null;
    }
  }

  private constructor(socket: Socket) {
    this.#socket = socket;
    this.#chunks = socket[Symbol.asyncIterator]();
  }

  get closed(): boolean {
    return !this.#socket.writable;
  }

  async call<Name extends Method>(method: Name, ...args: Methods[Name]["takes"]): Promise<Methods[Name]["gives"]> {
    return checkReply(who, resultSchemas[method], (await this.#request(method, args)).result);
  }

  async picture<Name extends "capture" | "captureWindow">(
    method: Name,
    ...args: Methods[Name]["takes"]
  ): Promise<Buffer> {
    return (await this.#request(method, args)).payload;
  }

  /** Waits, for however long, for a line that answers no request. */
  async notice(): Promise<void> {
    await this.#line();
  }

  close(): void {
    this.#socket.destroy();
  }

  async #request(method: Method, args: Request["args"]): Promise<{ result: unknown; payload: Buffer }> {
    const outcome = await this.#queue(async () => {
      this.#socket.write(`${inAscii({ protocol: protocolVersion, method, args })}\n`);
      const reply = parseReply(who, replySchema, await this.#line());
      return "error" in reply ? reply : { result: reply.result, payload: await this.#take(reply.bytes) };
    });
    if (!("error" in outcome)) return outcome;
    throw new TruepointError("platform", `truepoint's GNOME Shell extension failed at ${method}: ${outcome.error}.`, {
      fix: "Try again. If it keeps failing, report this with the output of `gnome-shell --version`.",
    });
  }

  /** After a failure a late reply would be taken for the next one, so the connection ends. */
  #queue<T>(work: () => Promise<T>): Promise<T> {
    const done = withDeadline(this.#turn.then(work), replyTimeoutMs, () => silent(who));
    this.#turn = done.catch(() => this.close());
    return done;
  }

  async #line(): Promise<string> {
    while (!this.#unread.includes("\n")) this.#unread = Buffer.concat([this.#unread, await this.#next()]);
    return (await this.#take(this.#unread.indexOf("\n") + 1)).toString();
  }

  async #take(count: number): Promise<Buffer> {
    const chunks = [this.#unread];
    for (let length = this.#unread.length; length < count; length += chunks.at(-1)?.length ?? 0)
      chunks.push(await this.#next());
    const bytes = Buffer.concat(chunks);
    this.#unread = bytes.subarray(count);
    return bytes.subarray(0, count);
  }

  async #next(): Promise<Buffer> {
    const chunk = await this.#chunks.next().catch(() => null);
    if (chunk && !chunk.done) return chunk.value;
    throw new TruepointError("platform", "truepoint's GNOME Shell extension closed the connection.", {
      fix: "Try again. The extension stops while the screen is locked.",
    });
  }
}
