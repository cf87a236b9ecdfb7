import { once } from "node:events";
import { createConnection, type Socket } from "node:net";
import split from "split2";
import { TruepointError } from "../../contract/errors.js";
import type { ClientMessage, Greeting, Reply } from "../../service/protocol.js";
import { withDeadline } from "../../transport/deadline.js";

const greetingMs = 20_000;

interface Pending {
  resolve(result: unknown): void;
  reject(error: TruepointError): void;
  acts: boolean;
}

/** One connection to a service. It keeps the process alive only while a call is under way. */
export class Link {
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;

  /** Null when no service listens there. */
  static async open(path: string): Promise<Link | null> {
    const socket = createConnection(path);
    const lines = socket.pipe(split(JSON.parse)).on("error", () => socket.destroy());
    const absent = new Promise<null>((resolve) => socket.on("error", () => {}).once("close", () => resolve(null)));
    const greeted = await withDeadline(Promise.race([once(lines, "data"), absent]), greetingMs, () => {
      socket.destroy();
      return new TruepointError("timeout", `The service at ${path} does not answer.`, {
        fix: "End its process; the next call starts a new one.",
      });
    });
    if (!greeted) return null;
    const link = new Link(socket, (greeted[0] as Greeting).build);
    lines.on("data", (reply: Reply) => link.#settle(reply));
    return link;
  }

  private constructor(
    private readonly socket: Socket,
    readonly build: string,
  ) {
    socket.unref().on("close", () => {
      for (const { reject, acts } of this.#pending.values()) reject(lost(acts));
      this.#pending.clear();
    });
  }

  get open(): boolean {
    return this.socket.writable;
  }

  call(operation: string, given: unknown, acts: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.open) return reject(lost(false));
      const message: ClientMessage = { id: ++this.#lastId, operation, arguments: given };
      this.#pending.set(message.id, { resolve, reject, acts });
      this.socket.ref().write(`${JSON.stringify(message)}\n`);
    });
  }

  close(): void {
    this.socket.destroy();
  }

  #settle(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    if (this.#pending.size === 0) this.socket.unref();
    if ("result" in reply) pending?.resolve(reply.result);
    else pending?.reject(new TruepointError(reply.error.kind, reply.error.message, reply.error));
  }
}

function lost(acts: boolean): TruepointError {
  return new TruepointError("platform", "The connection to the service ended before it answered.", {
    fix: acts ? "Take a screenshot to see whether the act took effect before you repeat it." : "Try again.",
    sent: acts ? "maybe" : "no",
  });
}
