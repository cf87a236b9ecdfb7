import { closeSync } from "node:fs";
import { messageOf } from "../contract/errors.js";
import { Inbox, type Message, messageTypes, type MethodCall, Outbox } from "./dbus-wire.js";
import { authentication, busDaemon, CallError, refusalOf } from "./dbus.js";
import { DescriptorSocket } from "./descriptor-socket.js";

const hello = { ...busDaemon, member: "Hello" };
/** Short, so that a thread of the pool is never held for long. */
const pollMs = 100;

/**
 * A D-Bus connection that carries descriptors, which the socket of a `Bus` cannot. It makes one call at a time, and reads
 * only meanwhile. In a body, a value of type `h` is an index among the message's descriptors.
 */
export class DescriptorBus {
  readonly #inbox = new Inbox();
  readonly #descriptors: number[] = [];
  #serial = 0;
  #closed = false;

  /** `to` is a socket's path, or a connected descriptor, which the bus then owns. `timeoutMs` holds for each call. */
  static async open(to: string | number, timeoutMs: number): Promise<DescriptorBus> {
    let bus: DescriptorBus | undefined;
    try {
      bus = new DescriptorBus(new DescriptorSocket(to), timeoutMs);
      await bus.#negotiate(authentication, "OK");
      await bus.#negotiate("NEGOTIATE_UNIX_FD\r\n", "AGREE_UNIX_FD");
      bus.socket.send(Buffer.from("BEGIN\r\n"));
      await bus.call(hello);
      return bus;
    } catch (error) {
      bus?.close();
      throw asCallError(error, hello);
    }
  }

  private constructor(
    private readonly socket: DescriptorSocket,
    private readonly timeoutMs: number,
  ) {}

  /** The reply's body. `descriptor` goes with the call, and stays the caller's to close. */
  async call<Body extends unknown[] = unknown[]>(call: MethodCall, descriptor?: number): Promise<Body> {
    if (this.#closed) throw new CallError("closed", call, "the connection was closed");
    const [outbox, serial] = [new Outbox(), ++this.#serial];
    let reply: Message;
    try {
      outbox.add(call, serial, descriptor === undefined ? 0 : 1);
      this.socket.send(outbox.take(), descriptor);
      reply = await this.#receive(call, (bytes) => this.#inbox.read(bytes).find((each) => each.replySerial === serial));
    } catch (error) {
      throw asCallError(error, call);
    }
    if (reply.type !== messageTypes.reply) throw refusalOf(call, reply);
    return reply.body as Body;
  }

  /** The next descriptor that came with a reply. It is the caller's to close. */
  takeDescriptor(): number | undefined {
    return this.#descriptors.shift();
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.socket.close();
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
  }

  async #negotiate(line: string, consent: string): Promise<void> {
    this.socket.send(Buffer.from(line));
    let heard = "";
    const answer = await this.#receive(hello, (bytes) => ((heard += String(bytes)).endsWith("\n") ? heard : undefined));
    if (!answer.startsWith(consent)) throw new Error(`the bus said ${JSON.stringify(answer.trim())}`);
  }

  /** Reads until `take` makes something of what has come. */
  async #receive<T>(call: MethodCall, take: (bytes: Buffer) => T | undefined): Promise<T> {
    for (const deadline = performance.now() + this.timeoutMs; performance.now() < deadline;) {
      await this.socket.readable(pollMs);
      if (this.#closed) throw new Error("the connection was closed");
      const received = this.socket.receive();
      if (!received) continue;
      this.#descriptors.push(...received.descriptors);
      const taken = take(received.bytes);
      if (taken !== undefined) return taken;
    }
    throw new CallError("timeout", call, `no answer in ${this.timeoutMs} ms`);
  }
}

function asCallError(error: unknown, call: MethodCall): CallError {
  return error instanceof CallError ? error : new CallError("closed", call, messageOf(error));
}
