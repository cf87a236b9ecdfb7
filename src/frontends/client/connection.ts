import { once } from "node:events";
import { createConnection, type Socket } from "node:net";
import split from "split2";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ClientMessage, Greeting, Reply } from "../../service/protocol.js";
import { withDeadline } from "../../base/deadline.js";

const greetingMs = 20_000;

interface Pending {
  resolve(result: unknown): void;
  reject(error: TruepointError): void;
  acts: boolean;
}

/** One connection to a service. It keeps the process alive only while a call is under way. */
export class ServiceConnection {
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  /** Resolves once the connection has ended. */
  readonly closed: Promise<void>;

  /** Null when no service listens there. */
  static async open(path: string): Promise<ServiceConnection | null> {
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
    const connection = new ServiceConnection(socket, (greeted[0] as Greeting).build);
    lines.on("data", (reply: Reply) => connection.#settle(reply));
    return connection;
  }

  private constructor(
    private readonly socket: Socket,
    readonly build: string,
  ) {
    this.closed = new Promise((resolve) => socket.once("close", () => resolve()));
    socket.unref().on("close", () => {
      for (const { reject, acts } of this.#pending.values()) reject(lost(acts));
      this.#pending.clear();
    });
  }

  get open(): boolean {
    return this.socket.writable;
  }

  /** Aborting `signal` cancels the work. The call still ends with the service's answer, which says what was sent. */
  call(call: Omit<ClientMessage, "id">, acts = false, signal?: AbortSignal): Promise<unknown> {
    const id = ++this.#lastId;
    const cancel = (): void => this.#send({ id, operation: "cancel" });
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (!this.open) return reject(lost(false));
      this.#send({ id, ...call });
      this.#pending.set(id, { resolve, reject, acts });
      this.socket.ref();
      signal?.addEventListener("abort", cancel);
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  close(): void {
    this.socket.destroy();
  }

  #send(message: ClientMessage): void {
    const line = `${JSON.stringify(message)}\n`;
    if (Buffer.byteLength(line) > limits.requestBytes) {
      throw new TruepointError("invalid_arguments", `The request is larger than ${limits.requestBytes} bytes.`, {
        fix: "Shorten its texts or lists.",
      });
    }
    this.socket.write(line);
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
