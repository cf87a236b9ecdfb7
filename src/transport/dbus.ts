import { EventEmitter, once } from "node:events";
import type { Socket } from "node:net";
import dbus from "dbus-next";
import { messageOf, TruepointError } from "../contract/errors.js";
import { socketOf } from "./dbus-address.js";
import { withDeadline } from "./deadline.js";

export interface MethodCall {
  destination: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
}

export interface Signal {
  sender: string;
  path: string;
  interface: string;
  member: string;
  body: unknown[];
}

export const Variant = dbus.Variant;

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

/**
 * A D-Bus connection on which every call ends. dbus-next has no deadlines and leaves calls pending for ever when the bus
 * dies, so it is used only to encode and decode messages.
 */
export class Bus extends EventEmitter<{ signal: [Signal]; close: [] }> {
  readonly #bus: dbus.MessageBus;
  readonly #stream: Socket;
  readonly #pending = new Map<number, Pending>();
  #closedBy: string | null = null;

  static async open(address: string, timeoutMs: number = defaultTimeoutMs): Promise<Bus> {
    // `socket=` keeps dbus-next away from its optional native addon.
    const bus = new Bus(dbus.sessionBus({ busAddress: `unix:socket=${socketOf(address)}` }));
    try {
      const closed = once(bus, "close").then(() => Promise.reject(new Error(bus.#closedBy ?? "")));
      const opened = Promise.race([once(bus.#bus, "connect"), closed]);
      await withDeadline(opened, timeoutMs, () => new Error(`no answer in ${timeoutMs} ms`));
      return bus;
    } catch (cause) {
      bus.close();
      throw new TruepointError("platform", `Cannot connect to the bus at ${address}: ${messageOf(cause)}.`, {
        fix: "Run truepoint inside the desktop session, or set DBUS_SESSION_BUS_ADDRESS to that session's bus.",
        cause,
      });
    }
  }

  private constructor(bus: dbus.MessageBus) {
    super();
    this.#bus = bus;
    this.#stream = (bus as unknown as { _connection: { stream: Socket } })._connection.stream;
    bus.on("message", (message) => this.#receive(message));
    bus.on("error", (error) => this.#end(messageOf(error)));
    this.#stream.on("close", () => this.#end("the bus closed the connection"));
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

  close(): void {
    this.#end("the connection was closed");
  }

  #send(call: MethodCall): number {
    // The constructor validates names and paths, for a bad one makes the bus drop the connection.
    const message = new dbus.Message(call);
    // Calls made in one turn of the event loop leave in one write.
    if (this.#stream.writableCorked === 0) {
      this.#stream.cork();
      process.nextTick(() => this.#stream.uncork());
    }
    this.#bus.send(message);
    return message.serial as number;
  }

  #receive(message: dbus.Message): void {
    if (message.type === dbus.MessageType.SIGNAL) {
      this.emit("signal", message);
      return;
    }
    const serial = Number(message.replySerial);
    const pending = this.#pending.get(serial);
    if (!pending) return;
    this.#pending.delete(serial);
    clearTimeout(pending.timer);
    if (message.type === dbus.MessageType.METHOD_RETURN) pending.resolve(message.body);
    else
      pending.reject(new CallError("refused", pending.call, message.body[0] || message.errorName, message.errorName));
  }

  #end(reason: string): void {
    if (this.#closedBy !== null) return;
    this.#closedBy = reason;
    this.#stream.destroy();
    for (const { call, reject, timer } of this.#pending.values()) {
      clearTimeout(timer);
      reject(new CallError("closed", call, reason));
    }
    this.#pending.clear();
    this.emit("close");
  }
}

/** `GetAll` would save calls, but it crashes Qt 5. */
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

export function sessionBusAddress(env: NodeJS.ProcessEnv): string {
  return env.DBUS_SESSION_BUS_ADDRESS ?? `unix:path=${encodeURI(env.XDG_RUNTIME_DIR ?? "")}/bus`;
}

export function systemBusAddress(env: NodeJS.ProcessEnv): string {
  return env.DBUS_SYSTEM_BUS_ADDRESS ?? "unix:path=/run/dbus/system_bus_socket";
}
