import { randomBytes } from "node:crypto";
import pLimit from "p-limit";
import { TruepointError } from "../../contract/errors.js";
import { type Message, stringAt } from "../../transport/wayland-wire.js";
import { WaylandClient } from "../../transport/wayland.js";

export const toplevelManager = "zwlr_foreign_toplevel_manager_v1";

const managerVersion = 3;
const managerEvents = { toplevel: 0 };
const events = { title: 0, appId: 1, state: 4, done: 5, closed: 6, parent: 7 };
const requests = {
  ...{ maximize: 0, unmaximize: 1, minimize: 2, unminimize: 3 },
  ...{ activate: 4, close: 5, destroy: 7, fullscreen: 8, unfullscreen: 9 },
};
const states = ["maximized", "minimized", "activated", "fullscreen"] as const;
/** A compositor drops a client that lets its events pile up, and every window would then get a new id. */
const drainMs = 2000;

export type ToplevelRequest = Exclude<keyof typeof requests, "destroy">;

/** A window as a taskbar knows it: without its place, its level in the stack or its process. */
export interface Toplevel {
  readonly id: string;
  readonly title: string;
  readonly app: string;
  readonly states: readonly (typeof states)[number][];
  readonly parent: string | null;
}

/** The compositor's list of windows, from wlroots' foreign toplevel protocol. */
export class Toplevels {
  #connection: { readonly client: WaylandClient; readonly seat: number } | undefined;
  /** By their objects, the oldest first. */
  readonly #windows = new Map<number, Toplevel>();
  readonly #queue = pLimit(1);
  readonly #drain = setInterval(() => void this.list().catch(() => {}), drainMs).unref();

  constructor(private readonly socket: string) {}

  list(): Promise<Toplevel[]> {
    return this.#queue(async () => {
      await this.#catchUp();
      return [...this.#windows.values()];
    });
  }

  ask(id: string, request: ToplevelRequest): Promise<void> {
    return this.#queue(async () => {
      const { client, seat } = await this.#catchUp();
      const [object] = [...this.#windows].find(([, window]) => window.id === id) ?? [];
      if (object === undefined)
        throw new TruepointError("no_match", `Window ${id} has closed.`, { fix: "See `truepoint windows`." });
      // A null output leaves the choice of monitor to the compositor.
      client.request(object, requests[request], request === "activate" ? [seat] : request === "fullscreen" ? [0] : []);
      await client.roundTrip();
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#drain);
    await this.#queue(() => this.#connection?.client.close());
  }

  async #catchUp(): Promise<{ client: WaylandClient; seat: number }> {
    if (!this.#connection || this.#connection.client.closed) {
      const client = await WaylandClient.connect(this.socket);
      this.#windows.clear();
      const announce = ({ opcode, body }: Message): void => {
        if (opcode === managerEvents.toplevel) this.#follow(client, body.readUInt32LE());
      };
      client.bind(toplevelManager, announce, managerVersion);
      this.#connection = { client, seat: client.bind("wl_seat") };
    }
    await this.#connection.client.roundTrip();
    return this.#connection;
  }

  /** A change counts once the compositor has said that it is `done`. */
  #follow(client: WaylandClient, object: number): void {
    // Objects' numbers are used again, and an id must never come to mean another window.
    let next: Toplevel = { id: `w${randomBytes(4).toString("hex")}`, title: "", app: "", states: [], parent: null };
    this.#windows.set(object, next);
    client.listenTo(object, ({ opcode, body }) => {
      if (opcode === events.title) next = { ...next, title: stringAt(body, 0) };
      if (opcode === events.appId) next = { ...next, app: stringAt(body, 0) };
      if (opcode === events.state) next = { ...next, states: statesIn(body) };
      if (opcode === events.parent) next = { ...next, parent: this.#windows.get(body.readUInt32LE())?.id ?? null };
      if (opcode === events.done && this.#windows.has(object)) this.#windows.set(object, next);
      if (opcode !== events.closed) return;
      this.#windows.delete(object);
      client.request(object, requests.destroy);
    });
  }
}

function statesIn(array: Buffer): Toplevel["states"] {
  const codes = Array.from({ length: array.readUInt32LE() / 4 }, (_, index) => array.readUInt32LE(4 + index * 4));
  return states.filter((_, code) => codes.includes(code));
}
