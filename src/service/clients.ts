import type { Socket } from "node:net";
import split from "split2";
import { z } from "zod";
import { asTruepointError } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { type OperationName, operationNames, operations, parseArguments } from "../contract/operations.js";
import type { Services } from "../operations/context.js";
import { perform } from "../operations/perform.js";
import type { ClientMessage, Greeting, Reply } from "./protocol.js";

const messageSchema = z.object({
  id: z.int(),
  operation: z.enum([...operationNames, "retire"]),
  arguments: z.unknown(),
}) satisfies z.ZodType<ClientMessage>;

/** The service's connections, and the queue in which their acts wait. */
export class Clients {
  /** Resolves when a client of another build has asked the idle service to end. */
  readonly retired: Promise<void>;
  #retire = (): void => {};
  readonly #sockets = new Set<Socket>();
  #lastAct: Promise<unknown> = Promise.resolve();
  #running = 0;

  constructor(
    private readonly services: Services,
    private readonly build: string,
  ) {
    this.retired = new Promise((resolve) => (this.#retire = resolve));
  }

  accept(socket: Socket): void {
    const gone = new AbortController();
    const send = (message: Greeting | Reply): boolean => socket.write(`${JSON.stringify(message)}\n`);
    this.#sockets.add(socket);
    socket.on("error", () => socket.destroy());
    socket.on("close", () => {
      this.#sockets.delete(socket);
      gone.abort();
    });
    socket
      .pipe(split((line) => messageSchema.parse(JSON.parse(line)), { maxLength: limits.requestBytes }))
      .on("error", () => socket.destroy())
      .on("data", ({ id, operation, arguments: given }: z.infer<typeof messageSchema>) => {
        if (operation === "retire") {
          send({ id, result: this.#running === 0 });
          if (this.#running === 0) this.#retire();
          return;
        }
        this.#run(operation, given, gone.signal).then(
          (result) => send({ id, result }),
          (error: unknown) => {
            const failure = asTruepointError(error);
            if (failure.kind === "internal" && !gone.signal.aborted) console.error(error);
            send({ id, error: failure.toJSON() });
          },
        );
      });
    send({ build: this.build });
  }

  /** Cancels every client's work, and waits for the running act to let go of what it holds. */
  async dismiss(): Promise<void> {
    for (const socket of this.#sockets) socket.destroySoon();
    await this.#lastAct;
  }

  async #run(name: OperationName, given: unknown, signal: AbortSignal): Promise<unknown> {
    const request = parseArguments(name, given);
    const start = (): Promise<unknown> => perform(name, request, this.services, signal);
    const work = operations[name].acts ? this.#lastAct.then(start) : start();
    if (operations[name].acts) this.#lastAct = work.catch(() => {});
    this.#running++;
    try {
      return await work;
    } finally {
      this.#running--;
    }
  }
}
