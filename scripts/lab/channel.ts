import { createBirpc, type BirpcReturn } from "birpc";
import { EventEmitter } from "node:events";
import { createInterface } from "node:readline";
import type { Duplex, Readable, Writable } from "node:stream";

/** One client's conversation with the agent, in lines of text. */
export class Channel extends EventEmitter<{ line: [string]; close: [reason: string] }> {
  private closed = false;

  constructor(readonly send: (line: string) => void) {
    super();
  }

  close(reason = "it was stopped"): void {
    if (this.closed) return;
    this.closed = true;
    this.emit("close", reason);
  }
}

export function channelOver(stream: Duplex): Channel {
  const channel = new Channel((line) => stream.write(`${line}\n`));
  createInterface({ input: stream })
    .on("line", (line) => channel.emit("line", line))
    .on("error", (error) => channel.close(error.message));
  stream.on("error", (error) => channel.close(error.message));
  stream.on("close", () => channel.close("the other side went away"));
  channel.on("close", () => stream.end());
  return channel;
}

const greeting = "ready";
const farewell = "close";

/** Carries many channels over the one stream that a session has. Each line starts with its channel's number. */
export class Link extends EventEmitter<{ channel: [Channel] }> {
  greeted = false;
  private readonly channels = new Map<number, Channel>();
  private lastId = 0;

  constructor(
    input: Readable,
    private readonly output: Writable,
  ) {
    super();
    createInterface({ input }).on("line", (line) => this.receive(line));
    // Whoever owns the process on the other side reports its end, with its log.
    output.on("error", () => {});
  }

  greet(): void {
    this.output.write(`${greeting}\n`);
  }

  open(id = ++this.lastId): Channel {
    const channel = new Channel((line) => this.output.write(`${id} ${line}\n`));
    this.channels.set(id, channel);
    channel.on("close", () => this.channels.delete(id) && channel.send(farewell));
    return channel;
  }

  close(reason: string): void {
    for (const channel of this.channels.values()) channel.close(reason);
  }

  private receive(line: string): void {
    if (line === greeting) this.greeted = true;
    const space = line.indexOf(" ");
    const id = Number(line.slice(0, space));
    if (!(id > 0)) return;
    const body = line.slice(space + 1);
    if (body === farewell) return this.channels.get(id)?.close("the other side went away");
    if (!this.channels.has(id) && this.listenerCount("channel") > 0) this.emit("channel", this.open(id));
    this.channels.get(id)?.emit("line", body);
  }
}

interface Message {
  e?: unknown;
}

/** JSON drops an error's name and message, and birpc would throw what is left as a plain object. */
function serialize(message: Message): string {
  const { e } = message;
  return JSON.stringify(e instanceof Error ? { ...message, e: { ...e, name: e.name, message: e.message } } : message);
}

function deserialize(line: string): Message {
  const message = JSON.parse(line) as Message;
  return message.e ? { ...message, e: Object.assign(new Error(), message.e) } : message;
}

export function rpcOver<Remote extends object, Local extends object>(
  channel: Channel,
  functions: Local,
  eventNames: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  const rpc = createBirpc<Remote, Local>(functions, {
    post: channel.send,
    on: (receive) => void channel.on("line", receive),
    serialize,
    deserialize,
    eventNames,
    timeout: -1,
  });
  channel.on("close", (reason) => rpc.$close(new Error(`The connection to the lab ended: ${reason}`)));
  return rpc;
}
