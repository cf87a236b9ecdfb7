import type { Socket } from "node:net";
import split from "split2";
import { z } from "zod";
import { asTruepointError, TruepointError } from "../contract/errors.js";
import { guardSchema } from "../contract/guard.js";
import { limits } from "../contract/limits.js";
import { stepNames } from "../contract/operations.js";
import type { Calls } from "./calls.js";
import type { ClientMessage, Greeting, Reply } from "./protocol.js";

const messageSchema = z.object({
  id: z.int(),
  operation: z.enum([
    ...stepNames,
    "retire",
    "cancel",
    "pause",
    "resume",
    "paused",
    "control",
    "trace_start",
    "trace_stop",
  ]),
  arguments: z.unknown().optional(),
  guard: guardSchema.default({}),
  leaves: z.boolean().default(false),
  pid: z.int().positive().optional(),
  client: z.string().optional(),
}) satisfies z.ZodType<ClientMessage>;

type Message = z.infer<typeof messageSchema>;

const cancelled = (): TruepointError =>
  new TruepointError("timeout", "The caller cancelled the call.", { fix: "Take a screenshot to see how far it got." });

/** The service's connections. */
export class Clients {
  /** Resolves when a client of another build has asked the idle service to end. */
  readonly retired: Promise<void>;
  #retire = (): void => {};
  readonly #sockets = new Set<Socket>();

  constructor(
    private readonly calls: Calls,
    private readonly build: string,
  ) {
    this.retired = new Promise((resolve) => (this.#retire = resolve));
  }

  accept(socket: Socket): void {
    const stops = new Map<number, AbortController>();
    const send = (message: Greeting | Reply): boolean => socket.write(`${JSON.stringify(message)}\n`);
    const answer = async (message: Message): Promise<void> => {
      const { id } = message;
      const stop = new AbortController();
      stops.set(id, stop);
      try {
        send({ id, result: await this.#run(message, socket, stop) });
      } catch (error) {
        const failure = asTruepointError(error);
        if (failure.kind === "internal") console.error(failure.cause ?? error);
        send({ id, error: failure.toJSON() });
      }
      stops.delete(id);
    };

    this.#sockets.add(socket);
    socket.on("error", () => socket.destroy());
    socket.on("close", () => {
      this.#sockets.delete(socket);
      for (const stop of stops.values()) stop.abort(cancelled());
      void this.calls.releaseFor(socket);
    });
    socket
      .pipe(split((line) => messageSchema.parse(JSON.parse(line)), { maxLength: limits.requestBytes }))
      .on("error", () => socket.destroy())
      .on("data", (message: Message) => {
        if (message.operation === "cancel") stops.get(message.id)?.abort(cancelled());
        else void answer(message);
      });
    send({ build: this.build });
  }

  /** Cancels every client's work, and lets go of whatever is down. */
  async dismiss(): Promise<void> {
    for (const socket of this.#sockets) socket.destroySoon();
    await this.calls.release();
  }

  async #run(
    { operation, arguments: given, guard, leaves, pid, client: name }: Message,
    socket: Socket,
    stop: AbortController,
  ): Promise<unknown> {
    switch (operation) {
      case "retire":
        // The answer is to be written before the service ends.
        if (this.calls.idle) setImmediate(this.#retire);
        return this.calls.idle;
      case "pause":
        await this.calls.pause();
        return { paused: true };
      case "paused":
        return { paused: this.calls.paused };
      case "control":
        await this.calls.control(socket);
        return { paused: true };
      case "resume":
        this.calls.resume();
        return { paused: false };
      case "trace_start":
        this.calls.record.tracer.start();
        return null;
      case "trace_stop":
        return this.calls.record.tracer.stop();
      case "cancel":
        return null;
      default:
        return this.calls.run(operation, given, { guard, owner: leaves ? null : socket, pid: pid ?? null, name }, stop);
    }
  }
}
