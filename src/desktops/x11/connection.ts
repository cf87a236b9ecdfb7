import { connect, type Socket } from "node:net";
import x11 from "x11";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { displayNumber, displaySocket } from "../discovery/x-displays.js";
import { replyTimeoutMs, silent, unreachable } from "../ipc/replies.js";
import { readCookie } from "./authority.js";
import type { XEvent } from "./events.js";
import type { ArgumentsOf, Group, ReplyOf, Requests } from "./requests.js";

const who = "the X server";
const INPUT_ONLY = 2;

type Callback<T> = (error: unknown, reply: T) => boolean;

/** The server's "no", which is what a window that has just closed gets. */
class Refusal extends TruepointError {
  constructor(request: string, cause: unknown) {
    super("platform", `The X server refused ${request}: ${messageOf(cause)}.`, {
      fix: "Try again: a window or monitor may have changed meanwhile.",
      cause,
    });
  }
}

export function unlessRefused<T>(reply: Promise<T>): Promise<T | null> {
  return reply.catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
}

/** The `x11` package with promises, on which every request ends. */
export class XConnection {
  readonly ended: Promise<void>;
  readonly #socket: Socket;
  readonly #pending = new Set<(error: Error) => void>();
  readonly #extensions = new Map<Group, Promise<object>>();
  readonly #atoms = new Map<string, Promise<number>>();
  readonly #listeners = new Set<(event: XEvent) => void>();
  #client!: x11.Client;
  display!: x11.Display;

  static async open(env: Record<string, string>): Promise<XConnection> {
    const number = displayNumber(env.DISPLAY ?? "") ?? 0;
    const x = new XConnection(connect(displaySocket(number)));
    const options = {
      display: `:${number}`,
      stream: x.#socket,
      auth: readCookie(env, number),
      disableBigRequests: true,
    };
    try {
      x.display = await x.#await<x11.Display>("the connection", (done) => {
        x.#client = x11.createClient(options, done).on("error", (error) => done(error, x.display));
        x.#client.on("event", (event: XEvent) => x.#listeners.forEach((listener) => listener(event)));
      });
      return x;
    } catch (cause) {
      x.close();
      throw new TruepointError("no_desktop", `Cannot use the X display :${number}. ${messageOf(cause)}`, {
        fix: "Set XAUTHORITY to the file that programs in that session have.",
        cause,
      });
    }
  }

  private constructor(socket: Socket) {
    this.#socket = socket;
    this.ended = new Promise((resolve) => socket.on("close", () => resolve()));
    socket.on("close", () => this.#pending.forEach((fail) => fail(unreachable(who, "it closed the connection"))));
  }

  get root(): number {
    return this.display.screen[0]?.root ?? 0;
  }

  newId(): number {
    return this.#client.AllocID();
  }

  /** A window that is never mapped, for the requests that need one. */
  async createHiddenWindow(eventMask: number): Promise<number> {
    const id = this.newId();
    const values = { overrideRedirect: 1, eventMask };
    await this.tell("core", "CreateWindow", id, this.root, 0, 0, 1, 1, 0, 0, INPUT_ONLY, 0, values);
    return id;
  }

  onEvent(listener: (event: XEvent) => void): void {
    this.#listeners.add(listener);
  }

  /** The first matching event from the start of `cause` on. Null if none comes in time. */
  async eventAfter(
    cause: () => Promise<void>,
    matches: (event: XEvent) => boolean,
    timeoutMs: number,
  ): Promise<XEvent | null> {
    let settle: (event: XEvent | null) => void;
    const arrived = new Promise<XEvent | null>((resolve) => (settle = resolve));
    const listener = (event: XEvent): void => void (matches(event) && settle(event));
    const timer = setTimeout(() => settle(null), timeoutMs);
    this.#listeners.add(listener);
    try {
      await cause();
      return await arrived;
    } finally {
      clearTimeout(timer);
      this.#listeners.delete(listener);
    }
  }

  async ask<G extends Group, Name extends keyof Requests[G] & string>(
    group: G,
    name: Name,
    ...args: ArgumentsOf<Requests[G][Name]>
  ): Promise<ReplyOf<Requests[G][Name]>> {
    const target = await this.#target(group);
    return this.#await(name, (done) => invoke(target, name, [...args, done]));
  }

  /** For a request without a reply. It resolves once the server has handled it. */
  async tell<G extends Group, Name extends keyof Requests[G] & string>(
    group: G,
    name: Name,
    ...args: ArgumentsOf<Requests[G][Name]>
  ): Promise<void> {
    invoke(await this.#target(group), name, args);
    await this.ask("core", "GetInputFocus");
  }

  /** For a request of an extension that the package lacks. The reply starts after its first eight bytes. */
  async askRaw(group: Exclude<Group, "core">, minorOpcode: number, words: readonly number[]): Promise<Buffer> {
    const { majorOpcode } = (await this.#target(group)) as { majorOpcode: number };
    const header = majorOpcode | (minorOpcode << 8) | ((words.length + 1) << 16);
    return this.#await(`${group} request ${minorOpcode}`, (done) => {
      this.#client.replies[++this.#client.seq_num] = [(body) => body, done];
      this.#client.pack_stream.put(Buffer.from(Uint32Array.of(header, ...words).buffer));
      this.#client.pack_stream.submit(true);
    });
  }

  atom(name: string): Promise<number> {
    const atom = this.#atoms.get(name) ?? this.ask("core", "InternAtom", false, name);
    this.#atoms.set(name, atom);
    return atom.catch((error) => {
      this.#atoms.delete(name);
      throw error;
    });
  }

  close(): void {
    this.#socket.destroy();
  }

  async #target(group: Group): Promise<object> {
    if (group === "core") return this.#client;
    const extension =
      this.#extensions.get(group) ??
      this.#await<object>(`the ${group} extension`, (done) => invoke(this.#client, "require", [group, done]));
    this.#extensions.set(group, extension);
    return extension.catch((error) => {
      if (!(error instanceof Refusal)) this.#extensions.delete(group);
      throw error;
    });
  }

  #await<T>(what: string, start: (done: Callback<T>) => void): Promise<T> {
    if (this.#socket.destroyed) return Promise.reject(unreachable(who, "the connection is closed"));
    return new Promise((resolve, reject) => {
      const forget = (): void => {
        clearTimeout(timer);
        this.#pending.delete(fail);
      };
      const fail = (error: Error): void => {
        forget();
        reject(error);
      };
      const timer = setTimeout(() => fail(silent(who)), replyTimeoutMs);
      this.#pending.add(fail);
      start((error, reply) => {
        forget();
        if (error) reject(new Refusal(what, error));
        else resolve(reply);
        // This tells the package that an error has been dealt with.
        return true;
      });
    });
  }
}

function invoke(target: object, name: string, args: readonly unknown[]): void {
  Reflect.apply(Reflect.get(target, name), target, args);
}
