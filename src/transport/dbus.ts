import { EventEmitter, once } from "node:events";
import { createConnection, type Socket } from "node:net";
import { messageOf, TruepointError } from "../contract/errors.js";
import { socketOf } from "./dbus-address.js";
import { Inbox, type Message, messageTypes, type MethodCall, Outbox, type Reply } from "./dbus-wire.js";
import { withDeadline } from "../base/deadline.js";
import { linger } from "./linger.js";

export type { MethodCall };
export type Signal = Pick<Message, "sender" | "path" | "interface" | "member" | "body">;
export type IncomingCall = Signal & Pick<Message, "serial">;
export { Variant } from "./dbus-values.js";

/** `refused`: an error reply, named by `errorName`. `invalid`: the call could not be encoded, and was not sent. */
export type CallFault = "timeout" | "closed" | "refused" | "invalid";

export class CallError extends TruepointError {
  constructor(
    readonly fault: CallFault,
    call: MethodCall,
    detail: string,
    readonly errorName: string | null = null,
  ) {
    super(
      fault === "timeout" ? "timeout" : "platform",
      `${call.interface}.${call.member} on ${call.destination} failed: ${detail}`,
      { fix: "Check that the program is still running and responsive, then try again." },
    );
  }
}

export function refusalOf(call: MethodCall, { body, errorName }: Message): CallError {
  return new CallError("refused", call, String(body[0] || errorName), errorName);
}

/** Whether a call failed because nothing on the bus has that name or that object. */
export function isAbsent(error: unknown): boolean {
  return error instanceof CallError && /ServiceUnknown|NameHasNoOwner|UnknownObject/.test(error.errorName ?? "");
}

/** The line with which a connection begins. */
export const authentication = `\0AUTH EXTERNAL ${Buffer.from(String(process.getuid?.())).toString("hex")}\r\n`;

interface Pending {
  call: MethodCall;
  resolve(body: unknown[]): void;
  reject(error: CallError): void;
  timer: NodeJS.Timeout;
}

export const defaultTimeoutMs = 5000;

export const busDaemon = {
  destination: "org.freedesktop.DBus",
  path: "/org/freedesktop/DBus",
  interface: "org.freedesktop.DBus",
} as const;

/** A D-Bus connection on which every call ends. A listener for `call` answers with `reply` or `refuse`. */
export class Bus extends EventEmitter<{ signal: [Signal]; call: [IncomingCall]; close: [] }> {
  readonly #pending = new Map<number, Pending>();
  readonly #outbox = new Outbox();
  readonly #inbox = new Inbox();
  #serial = 0;
  #closedBy: string | null = null;
  #name = "";

  /** A `program` listens for itself, with no daemon between. */
  static async open(
    address: string,
    timeoutMs: number = defaultTimeoutMs,
    to: "daemon" | "program" = "daemon",
  ): Promise<Bus> {
    const bus = new Bus(createConnection(socketOf(address)));
    try {
      const closed = once(bus, "close").then(() => Promise.reject(new Error(bus.#closedBy ?? "")));
      const hello = { ...busDaemon, member: "Hello" };
      const named = async (): Promise<void> => {
        if (to === "daemon") [bus.#name] = await bus.call<[string]>(hello, timeoutMs);
      };
      const opened = Promise.race([bus.#authenticate().then(named), closed]);
      await withDeadline(opened, timeoutMs, () => new CallError("timeout", hello, `no answer in ${timeoutMs} ms`));
      return bus;
    } catch (cause) {
      bus.close();
      throw new TruepointError("platform", `Cannot connect to the bus at ${address}: ${messageOf(cause)}.`, {
        fix: "Run truepoint inside the desktop session, or set DBUS_SESSION_BUS_ADDRESS to that session's bus.",
        cause,
      });
    }
  }

  private constructor(private readonly socket: Socket) {
    super();
    socket.on("error", (error) => this.#end(messageOf(error)));
    socket.on("close", () => this.#end("the bus closed the connection"));
  }

  async #authenticate(): Promise<void> {
    const { socket } = this;
    socket.write(authentication);
    let answer = "";
    while (!answer.endsWith("\n")) answer += String(await once(socket, "data"));
    if (!answer.startsWith("OK")) throw new Error("it does not admit this user");
    socket.on("data", (chunk) => this.#read(chunk)).write("BEGIN\r\n");
  }

  /** The unique name by which others reach this connection. */
  get name(): string {
    return this.#name;
  }

  get closed(): boolean {
    return this.#closedBy !== null;
  }

  /** The reply's body. Its type is the caller's word. */
  call<Body extends unknown[] = unknown[]>(call: MethodCall, timeoutMs: number = defaultTimeoutMs): Promise<Body> {
    return new Promise<unknown[]>((resolve, reject) => {
      if (this.#closedBy !== null) return reject(new CallError("closed", call, this.#closedBy));
      let serial: number;
      try {
        serial = this.#send(call);
      } catch (error) {
        return reject(new CallError("invalid", call, messageOf(error)));
      }
      const timer = setTimeout(() => {
        this.#pending.delete(serial);
        reject(new CallError("timeout", call, `no answer in ${timeoutMs} ms`));
      }, timeoutMs);
      this.#pending.set(serial, { call, resolve, reject, timer });
    }) as Promise<Body>;
  }

  async property<Value>(object: Omit<MethodCall, "member">, name: string, timeoutMs?: number): Promise<Value> {
    const [variant] = await this.call<[{ value: Value }]>(getProperty(object, name), timeoutMs);
    return variant.value;
  }

  reply({ sender, serial }: IncomingCall, signature?: string, body?: unknown[]): void {
    if (!this.closed) this.#send({ destination: sender, replySerial: serial, signature, body });
  }

  refuse({ sender, serial }: IncomingCall, errorName: string): void {
    if (!this.closed) this.#send({ destination: sender, replySerial: serial, errorName });
  }

  /** Keeps this connection's name on the bus for so long after it is closed, or this process dies. */
  linger(seconds: number): void {
    linger(this.socket, seconds);
  }

  close(): void {
    this.#end("the connection was closed");
  }

  #send(message: MethodCall | Reply): number {
    const first = this.#outbox.empty;
    this.#serial = (this.#serial % 0xffff_ffff) + 1;
    this.#outbox.add(message, this.#serial);
    // Calls made in one turn of the event loop leave in one write.
    if (first) process.nextTick(() => this.socket.write(this.#outbox.take()));
    return this.#serial;
  }

  #read(chunk: Buffer): void {
    let messages: Message[] = [];
    try {
      messages = this.#inbox.read(chunk);
    } catch {
      this.#end("the bus sent a malformed message");
    }
    for (const message of messages) this.#receive(message);
  }

  #receive(message: Message): void {
    if (message.type === messageTypes.signal) {
      this.emit("signal", message);
      return;
    }
    if (message.type === messageTypes.call) {
      this.emit("call", message);
      return;
    }
    const serial = message.replySerial;
    const pending = this.#pending.get(serial);
    if (!pending) return;
    this.#pending.delete(serial);
    clearTimeout(pending.timer);
    if (message.type === messageTypes.reply) pending.resolve(message.body);
    else pending.reject(refusalOf(pending.call, message));
  }

  #end(reason: string): void {
    if (this.#closedBy !== null) return;
    this.#closedBy = reason;
    this.socket.destroy();
    for (const { call, reject, timer } of this.#pending.values()) {
      clearTimeout(timer);
      reject(new CallError("closed", call, reason));
    }
    this.#pending.clear();
    this.emit("close");
  }
}

/** `GetAll` would save calls, but it crashes the apps of some toolkits. */
export function getProperty(object: Omit<MethodCall, "member">, name: string): MethodCall {
  return {
    destination: object.destination,
    path: object.path,
    interface: "org.freedesktop.DBus.Properties",
    member: "Get",
    signature: "ss",
    body: [object.interface, name],
  };
}
