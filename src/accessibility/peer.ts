import { EventEmitter } from "node:events";
import { Bus, busDaemon, CallError, type MethodCall } from "../transport/dbus.js";
import { CommandConnections } from "./command-connections.js";
import type { AccessibilityEvent } from "./events.js";

export const rootPath = "/org/a11y/atspi/accessible/root";

const maxInFlight = 128;
const probeMs = 60_000;

/**
 * One program's connection to the accessibility bus. Calls to it are capped, and once one has timed out it gets only a
 * probe until it answers again: abandoned calls pile up in the bus, which then refuses calls to healthy apps too.
 */
export class Peer extends EventEmitter<{ event: [AccessibilityEvent] }> {
  #inFlight = 0;
  #waiting: (() => void)[] = [];
  #admitted = 0;
  /** When it last answered, or was asked while it owed nothing. */
  #heardAt = 0;
  #stalled = false;
  #pid: Promise<number | null> | null = null;
  #connecting: Promise<void> | null = null;
  #direct: Bus | null = null;
  /** Set for a program that must get its commands apart from the bus. */
  commandConnections: CommandConnections | null = null;
  /** Whether it was on the bus before this connection listened, and has not been clicked raw since. */
  unobserved = false;
  /** Whether it is known to have had a real click. */
  wasClicked = false;
  /** The other programs that have been seen to go on with its tree, as a web page's process does. */
  readonly plugs = new Set<Peer>();

  constructor(
    private readonly bus: Bus,
    readonly name: string,
    readonly timeoutMs: number,
    /** The peer of another bus name: a tree can continue in another process. */
    readonly other: (name: string) => Peer,
  ) {
    super();
    // Each search that is under way may listen.
    this.setMaxListeners(0);
  }

  /** Whether a call has timed out, and nothing was answered since. */
  get stalled(): boolean {
    return this.#stalled;
  }

  /** Settles as `work` does, or gives `silent` once the program has owed an answer, and given none, for `ms`. */
  whileAnswering<T>(work: Promise<T>, ms: number): Promise<T | "silent"> {
    let timer: NodeJS.Timeout | undefined;
    const silent = new Promise<"silent">((resolve) => {
      const look = (): void => {
        const silentMs = this.#inFlight > 0 ? performance.now() - this.#heardAt : 0;
        if (silentMs >= ms) resolve("silent");
        else timer = setTimeout(look, ms - silentMs);
      };
      look();
    });
    return Promise.race([work, silent]).finally(() => clearTimeout(timer));
  }

  /** The bus answers this, so it works on a frozen app. */
  pid(): Promise<number | null> {
    return (this.#pid ??= this.bus
      .call<[number]>({ ...busDaemon, member: "GetConnectionUnixProcessID", signature: "s", body: [this.name] })
      .then(
        ([pid]) => pid,
        () => (this.#pid = null),
      ));
  }

  /** The unique name behind a well-known one, or null if nobody has it. A program's own nodes give the unique one. */
  async ownerOf(name: string): Promise<string | null> {
    const asked = this.bus.call<[string]>({ ...busDaemon, member: "GetNameOwner", signature: "s", body: [name] });
    return asked.then(([owner]) => owner, orElse(null));
  }

  /**
   * Opens a line to the program's own socket, if it has one. That is tried once, since the program keeps the descriptors
   * of a closed line.
   */
  connectDirectly(): Promise<void> {
    return (this.#connecting ??= this.#openDirect().then((direct) => {
      this.#direct = direct;
      // Refs remember a peer that has gone, and should not keep its buffers.
      direct?.on("close", () => (this.#direct = null));
    }));
  }

  separateCommands(): void {
    this.commandConnections ??= new CommandConnections(() => this.#openDirect());
  }

  /** A new connection to the program's own socket. Null if it has none. */
  #openDirect(): Promise<Bus | null> {
    const root = { destination: this.name, path: rootPath, interface: "org.a11y.atspi.Application" };
    return this.callUnjudged<[string]>({ ...root, member: "GetApplicationBusAddress" })
      .then(([address]) => Bus.open(address, this.timeoutMs, "program"))
      .catch(() => null);
  }

  disconnect(): void {
    this.commandConnections?.close();
    void this.#connecting?.then(() => this.#direct?.close());
  }

  /**
   * For a call that changes nothing. It takes the line where there is one, and so may overtake events. The root is still
   * read through the bus. Each operation starts there, so earlier events have arrived by then, and a program that
   * answers on its line alone counts as frozen.
   */
  read<Body extends unknown[]>(call: MethodCall): Promise<Body> {
    if (!this.#direct || call.path === rootPath) return this.call(call);
    return this.#callOn<Body>(this.#direct, call).catch((error: unknown) => {
      // The bus knows whether the program has gone.
      if (error instanceof CallError && error.fault === "closed") return this.call(call);
      throw error;
    });
  }

  call<Body extends unknown[]>(call: MethodCall): Promise<Body> {
    return this.#callOn(this.bus, call);
  }

  #callOn<Body extends unknown[]>(bus: Bus, call: MethodCall): Promise<Body> {
    if (this.#inFlight === 0) this.#heardAt = performance.now();
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        if (isTimeout(error) && !this.#stalled) void this.#probeUntilAnswered();
        this.#admitNext();
        reject(error);
      };
      const send = (): void => {
        if (this.#stalled) queueMicrotask(() => fail(new CallError("timeout", call, "the app has stopped answering")));
        else bus.call<Body>(call, this.timeoutMs).then((body) => (this.#admitNext(), resolve(body)), fail);
      };
      if (this.#inFlight >= maxInFlight || this.#waiting.length > 0) return void this.#waiting.push(send);
      this.#inFlight++;
      send();
    });
  }

  /** For a call that a healthy app may leave unanswered, as some do while an action's dialog is open. */
  callUnjudged<Body extends unknown[]>(call: MethodCall): Promise<Body> {
    return this.bus.call<Body>(call, this.timeoutMs);
  }

  /** Resolves once the app's main loop has turned, and so after every event that it sent before. */
  async roundTrip(): Promise<void> {
    await this.call(this.#probe);
  }

  // `org.freedesktop.DBus.Peer.Ping` will not do: a frozen app's bus thread still answers it.
  get #probe(): MethodCall {
    return { destination: this.name, path: rootPath, interface: "org.a11y.atspi.Accessible", member: "GetRole" };
  }

  async #probeUntilAnswered(): Promise<void> {
    this.#stalled = true;
    while (this.#stalled) this.#stalled = await this.bus.call(this.#probe, probeMs).then(() => false, isTimeout);
  }

  /** Many at a time, since each write costs a system call and wakes the app. */
  #admitNext(): void {
    this.#heardAt = performance.now();
    if (--this.#inFlight > maxInFlight / 2) return;
    for (; this.#inFlight < maxInFlight && this.#admitted < this.#waiting.length; this.#inFlight++)
      this.#waiting[this.#admitted++]?.();
    if (this.#admitted < this.#waiting.length) return;
    this.#waiting = [];
    this.#admitted = 0;
  }
}

export function isTimeout(error: unknown): boolean {
  return error instanceof CallError && error.fault === "timeout";
}

/** The bus says `NoReply` when a program leaves with a call unanswered. */
const goneErrors = /\.(UnknownObject|ServiceUnknown|NameHasNoOwner|NoReply)$/;
/** The last is GLib's name for an unsupported operation. */
const lackingErrors =
  /\.(UnknownMethod|UnknownInterface|UnknownProperty|InvalidArgs|NotSupported|PropertyReadOnly)$|error_2dquark\.Code15$/;

/** Whether an error reply means that the object, or its whole program, no longer exists. */
export function isGone(error: unknown): boolean {
  return error instanceof CallError && goneErrors.test(error.errorName ?? "");
}

function isLacking(error: unknown): boolean {
  if (!(error instanceof CallError)) return false;
  // Some bridges have no better word for a property of an interface that the object lacks, or for an action that has gone.
  const saysSo = / Get failed$|No action with index \d+$/.test(error.message);
  return error.fault === "invalid" || lackingErrors.test(error.errorName ?? "") || saysSo;
}

/** For `catch`: a node that has gone, or lacks what was asked for, gives `fallback`. Every other failure stays one. */
export function orElse<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (isGone(error) || isLacking(error)) return fallback;
    throw error;
  };
}
