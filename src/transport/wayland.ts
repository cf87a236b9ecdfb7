import { closeSync } from "node:fs";
import { messageOf, TruepointError } from "../contract/errors.js";
import { DescriptorSocket } from "./descriptor-socket.js";
import { type Argument, encodeMessage, type Message, splitMessages, stringAt } from "./wayland-wire.js";

type Listener = (event: Message) => void;
export type Request = readonly [object: number, opcode: number, args: readonly Argument[]];

const display = { id: 1, sync: 0, getRegistry: 1, error: 0, deleteId: 1 };
const registry = { bind: 0, global: 0 };
const defaultTimeoutMs = 15_000;

/** As much of a Wayland client as input, the clipboard and the agent cursor need. Events are read only on request. */
export class WaylandClient {
  readonly #socket: DescriptorSocket;
  readonly #timeoutMs: number;
  readonly #listeners = new Map<number, Listener>();
  readonly #globals = new Map<string, number[]>();
  readonly #descriptors: number[] = [];
  readonly #freeIds: number[] = [];
  readonly #registry: number;
  #lastId = display.id;
  #unread: Buffer = Buffer.alloc(0);
  #failure: TruepointError | null = null;

  /** `to` is a socket's path, or a connected descriptor, which the client then owns. */
  static async connect(to: string | number, timeoutMs: number = defaultTimeoutMs): Promise<WaylandClient> {
    const client = new WaylandClient(to, timeoutMs);
    await client.roundTrip();
    return client;
  }

  private constructor(to: string | number, timeoutMs: number) {
    try {
      this.#socket = new DescriptorSocket(to);
    } catch (cause) {
      throw broken(cause);
    }
    this.#timeoutMs = timeoutMs;
    this.#listeners.set(display.id, ({ opcode, body }) => {
      if (opcode === display.error) throw new Error(`the compositor said ${JSON.stringify(stringAt(body, 8))}`);
      this.#listeners.delete(body.readUInt32LE());
      this.#freeIds.push(body.readUInt32LE());
    });
    this.#registry = this.newObject(({ opcode, body }) => {
      if (opcode !== registry.global) return;
      const name = stringAt(body, 4);
      this.#globals.set(name, [...(this.#globals.get(name) ?? []), body.readUInt32LE()]);
    });
    this.request(display.id, display.getRegistry, [this.#registry]);
  }

  get closed(): boolean {
    return this.#failure !== null;
  }

  newObject(listener?: Listener): number {
    const id = this.#freeIds.pop() ?? ++this.#lastId;
    if (listener) this.#listeners.set(id, listener);
    return id;
  }

  /** For an object that the compositor has made. */
  listenTo(object: number, listener: Listener): void {
    this.#listeners.set(object, listener);
  }

  has(name: string): boolean {
    return this.#globals.has(name);
  }

  /** Binds the first global of this interface. */
  bind(name: string, listener?: Listener, version: number = 1): number {
    const [global] = this.#globals.get(name) ?? [];
    if (global === undefined) {
      throw new TruepointError("input_unavailable", `The compositor does not offer ${name}.`, {
        fix: "Run truepoint outside any sandbox, on a compositor that allows virtual input devices.",
      });
    }
    const id = this.newObject(listener);
    this.request(this.#registry, registry.bind, [global, name, version, id]);
    return id;
  }

  bindEach(name: string, version: number, listener: Listener): void {
    for (const global of this.#globals.get(name) ?? [])
      this.request(this.#registry, registry.bind, [global, name, version, this.newObject(listener)]);
  }

  request(object: number, opcode: number, args: readonly Argument[] = [], file?: Buffer | number): void {
    this.requestTogether([[object, opcode, args]], file);
  }

  /** In one write, so that the compositor serves no other client between them. */
  requestTogether(requests: readonly Request[], file?: Buffer | number): void {
    this.#guarded(() => this.#socket.send(Buffer.concat(requests.map((each) => encodeMessage(...each))), file));
  }

  /** The next descriptor that came with an event. It is the caller's to close. */
  takeDescriptor(): number | undefined {
    return this.#descriptors.shift();
  }

  /** Resolves once the compositor has handled every earlier request. */
  async roundTrip(): Promise<void> {
    let done = false;
    this.request(display.id, display.sync, [this.newObject(() => (done = true))]);
    const deadline = performance.now() + this.#timeoutMs;
    while (!done) {
      if (performance.now() > deadline) {
        throw this.#end(
          new TruepointError("timeout", `The compositor did not answer in ${this.#timeoutMs} ms.`, {
            fix: "Check that the desktop is not frozen, then try again.",
          }),
        );
      }
      // Short, so that a thread of the pool is never held for long.
      await this.receiveEvents(100);
    }
  }

  /** Passes on the events that have arrived, or the first that do within `timeoutMs`. */
  async receiveEvents(timeoutMs: number): Promise<void> {
    await this.#socket.readable(timeoutMs);
    this.#guarded(() => this.#dispatch());
  }

  close(): void {
    this.#end(broken("it was closed"));
  }

  #dispatch(): void {
    const received = this.#socket.receive();
    if (!received) return;
    this.#descriptors.push(...received.descriptors);
    const { messages, rest } = splitMessages(Buffer.concat([this.#unread, received.bytes]));
    this.#unread = rest;
    for (const message of messages) this.#listeners.get(message.object)?.(message);
  }

  #guarded(work: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      work();
    } catch (cause) {
      throw this.#end(broken(cause));
    }
  }

  #end(failure: TruepointError): TruepointError {
    if (this.#failure) return this.#failure;
    this.#socket.close();
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
    return (this.#failure = failure);
  }
}

function broken(cause: unknown): TruepointError {
  return new TruepointError("platform", `The Wayland connection failed: ${messageOf(cause)}.`, {
    fix: "Check that the desktop is still running, then try again.",
    cause,
  });
}
