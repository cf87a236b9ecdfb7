import pLimit from "p-limit";
import { TruepointError } from "../../contract/errors.js";
import { readable } from "../../transport/descriptor-socket.js";
import { capabilities, events, libei } from "./libei.js";

type Kind = "pointer" | "keyboard";
/** One event, as a call of libei on a device. */
export type Emit = (device: unknown) => unknown;

const kinds = ["pointer", "keyboard"] as const;
const timeoutMs = 15_000;
/** Short, so that a thread of the pool is never held for long. */
const pollMs = 100;

/** A libei connection with an absolute pointer and a keyboard. Events are read only while something is being sent. */
export class Sender {
  readonly #context = libei().newSender(null);
  /** The compositor replaces the pointer when the monitors change, and the keyboard when the keymap does. */
  readonly #devices = new Map<Kind, unknown>();
  readonly #queue = pLimit(1);
  #unanswered = 0;
  #sequence = 0;
  #closed = false;

  /** `socket` is the descriptor that the compositor gave, and is libei's to close. */
  static async open(socket: number): Promise<Sender> {
    const sender = new Sender();
    libei().setName(sender.#context, "truepoint");
    if (libei().useSocket(sender.#context, socket) !== 0) throw sender.#fail("libei did not take its socket");
    await sender.#until(() => sender.#devices.size === kinds.length);
    return sender;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Sends each event in a frame of its own, and resolves once the compositor has handled them. */
  send(kind: Kind, emits: readonly Emit[]): Promise<void> {
    return this.#queue(async () => {
      await this.#until(() => this.#devices.has(kind));
      const ei = libei();
      const device = this.#devices.get(kind);
      for (const emit of emits) {
        emit(device);
        ei.frame(device, ei.now(this.#context));
      }
      const ping = ei.newPing(this.#context);
      this.#unanswered++;
      ei.ping(ping);
      ei.freePing(ping);
      await this.#until(() => this.#unanswered === 0);
    });
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    for (const kind of kinds) this.#forget(kind);
    libei().free(this.#context);
  }

  async #until(condition: () => boolean): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    for (this.#dispatch(); !condition(); this.#dispatch()) {
      if (performance.now() > deadline) throw this.#fail(`the compositor did not answer in ${timeoutMs / 1000} s`);
      await readable(Number(libei().descriptor(this.#context)), pollMs);
    }
  }

  #dispatch(): void {
    if (this.#closed) throw this.#fail("it was closed");
    const ei = libei();
    let disconnected = false;
    ei.dispatch(this.#context);
    for (let event = ei.nextEvent(this.#context); event; event = ei.nextEvent(this.#context)) {
      const type = ei.eventType(event);
      if (type === events.disconnect) disconnected = true;
      else if (type === events.pong) this.#unanswered--;
      else if (type === events.seatAdded) bindAll(ei.eventSeat(event));
      else if (type === events.deviceResumed) this.#adopt(ei.eventDevice(event));
      else if (type === events.devicePaused || type === events.deviceRemoved)
        this.#forget(kindOf(ei.eventDevice(event)));
      ei.freeEvent(event);
    }
    if (disconnected) throw this.#fail("the compositor ended it");
  }

  #adopt(device: unknown): void {
    const kind = kindOf(device);
    if (!kind) return;
    this.#forget(kind);
    this.#devices.set(kind, libei().keepDevice(device));
    libei().start(device, ++this.#sequence);
  }

  #forget(kind: Kind | undefined): void {
    if (!kind || !this.#devices.has(kind)) return;
    libei().freeDevice(this.#devices.get(kind));
    this.#devices.delete(kind);
  }

  #fail(why: string): TruepointError {
    this.close();
    return new TruepointError("input_unavailable", `The connection for emulated input failed: ${why}.`, {
      fix: "Check that the desktop is running and not frozen, then try again.",
    });
  }
}

function kindOf(device: unknown): Kind | undefined {
  return kinds.find((kind) => libei().can(device, capabilities[kind]));
}

function bindAll(seat: unknown): void {
  libei().bind(seat, ...Object.values(capabilities).flatMap((capability) => ["int", capability]), "void *", null);
}
