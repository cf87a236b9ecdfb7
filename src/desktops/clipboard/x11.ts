import { pollUntil } from "../../base/time.js";
import { unlessRefused, XConnection } from "../x11/connection.js";
import { eventMasks, type XEvent } from "../x11/events.js";
import { wordsOf } from "../x11/properties.js";
import {
  contentTypes,
  type Format,
  maxBytes,
  ownerIsSilent,
  type Selection,
  type SelectionAccess,
  tooLarge,
  transferTimeoutMs,
  unreadable,
} from "./access.js";

const NONE = 0;
const CURRENT_TIME = 0;
const REPLACE = 0;
const APPEND = 2;
const atoms = { ATOM: 4, INTEGER: 19 };
const NEW_VALUE = 0;
/** A request holds at most 256 KiB, so more is appended in pieces. Of ICCCM's INCR, Mutter 51 takes only the first piece. */
const pieceBytes = 128 * 1024;
/** A clipboard manager refills a selection that has no owner with what it last saw, so it first has to see an empty one. */
const emptyOfferMs = 1000;

type Request = Extract<XEvent, { name: "SelectionRequest" }>;
type Value = { type: number; bits: number; data: Buffer };

/** A selection by the conventions of ICCCM, section 2. */
export class X11Selection implements SelectionAccess {
  lastRequestAt = -Infinity;
  readonly #transfers = new Set<Promise<unknown>>();
  /** By target. */
  #offered = new Map<number, Value>();
  #empty = true;
  #listedOwner = NONE;

  static async open(env: Record<string, string>, selection: Selection): Promise<X11Selection> {
    const x = await XConnection.open(env);
    try {
      const window = await x.createHiddenWindow(eventMasks.propertyChange);
      const [name, inbox] = await Promise.all([x.atom(selection.toUpperCase()), x.atom("TRUEPOINT_SELECTION")]);
      return new X11Selection(x, window, name, inbox);
    } catch (error) {
      x.close();
      throw error;
    }
  }

  private constructor(
    private readonly x: XConnection,
    private readonly window: number,
    private readonly selection: number,
    /** The property of `window` in which an owner puts what is asked of it. */
    private readonly inbox: number,
  ) {
    x.onEvent((event) => {
      if (event.name !== "SelectionRequest") return;
      this.lastRequestAt = performance.now();
      // The window that asked may have gone.
      const transfer = this.#answer(event).catch(() => {});
      this.#transfers.add(transfer);
      void transfer.then(() => this.#transfers.delete(transfer));
    });
  }

  async types(): Promise<string[]> {
    if ((this.#listedOwner = await this.#owner()) === NONE) return [];
    const targets = await this.#convert("TARGETS");
    if (!targets && (await this.#owner()) === NONE) return [];
    if (targets?.property?.bits !== 32) throw unreadable("the app that holds it does not list its formats");
    const names = wordsOf(targets.data).map((atom) => unlessRefused(this.x.ask("core", "GetAtomName", atom)));
    return contentTypes((await Promise.all(names)).filter((name) => name !== null));
  }

  async read(type: string): Promise<Format | null | "changed"> {
    const format = await this.#convert(type);
    return (await this.#owner()) === this.#listedOwner ? format : "changed";
  }

  async #convert(type: string): Promise<Format | null> {
    const { x, window, inbox } = this;
    const [target, incremental] = await Promise.all([x.atom(type), x.atom("INCR")]);
    const answer = await x.eventAfter(
      () => x.tell("core", "ConvertSelection", window, this.selection, target, inbox, CURRENT_TIME),
      (event) => event.name === "SelectionNotify",
      transferTimeoutMs,
    );
    if (answer?.name !== "SelectionNotify") throw ownerIsSilent();
    if (answer.property === NONE) return null;
    const first = await this.#readInbox();
    const value = first.type === incremental ? await this.#readPieces() : first;
    await x.tell("core", "DeleteProperty", window, inbox);
    return value.type === NONE ? null : { type, data: value.data, property: { type: value.type, bits: value.bits } };
  }

  async offer(formats: readonly Format[]): Promise<void> {
    const { x } = this;
    const values = await Promise.all(
      formats.map(async ({ type, data, property }): Promise<[number, Value]> => {
        const target = await x.atom(type);
        return [target, { type: target, bits: 8, ...property, data }];
      }),
    );
    const [targets, timestamp, time] = await Promise.all([x.atom("TARGETS"), x.atom("TIMESTAMP"), this.#serverTime()]);
    const words = (type: number, list: number[]): Value => ({
      type,
      bits: 32,
      data: Buffer.from(Uint32Array.from(list).buffer),
    });
    this.#offered = new Map([
      ...values,
      [targets, words(atoms.ATOM, [targets, timestamp, ...values.map(([target]) => target)])],
      [timestamp, words(atoms.INTEGER, [time])],
    ]);
    this.#empty = formats.length === 0;
    await x.tell("core", "SetSelectionOwner", this.window, this.selection, time);
  }

  async owns(): Promise<boolean> {
    return (await this.#owner()) === this.window;
  }

  async released(): Promise<void> {
    const cleared = new Promise<void>((resolve) =>
      this.x.onEvent(({ name }) => name === "SelectionClear" && resolve()),
    );
    if (this.#empty) await pollUntil(async () => !(await this.owns()), emptyOfferMs);
    else if (await this.owns()) await Promise.race([cleared, this.x.ended]);
    await Promise.all(this.#transfers);
  }

  close(): void {
    this.x.close();
  }

  #owner(): Promise<number> {
    return this.x.ask("core", "GetSelectionOwner", this.selection);
  }

  /** Only an event tells it. */
  async #serverTime(): Promise<number> {
    const clock = await this.x.atom("TRUEPOINT_TIME");
    const touch = (): Promise<void> => this.#put(this.window, clock, { type: clock, bits: 8, data: Buffer.alloc(0) });
    return (await this.#propertyEventAfter(touch, this.window, clock))?.time ?? CURRENT_TIME;
  }

  async #readInbox(): Promise<Value> {
    const reply = await this.x.ask("core", "GetProperty", 0, this.window, this.inbox, 0, 0, maxBytes / 4);
    if (reply.bytesAfter > 0) throw tooLarge();
    return { type: reply.type, bits: reply.format, data: reply.data };
  }

  /** Deleting the property asks for the next piece, and an empty piece is the last. */
  async #readPieces(): Promise<Value> {
    const { x, window, inbox } = this;
    const pieces: Value[] = [];
    for (let bytes = 0; bytes <= maxBytes;) {
      const next = (): Promise<void> => x.tell("core", "DeleteProperty", window, inbox);
      if (!(await this.#propertyEventAfter(next, window, inbox))) throw ownerIsSilent();
      const piece = await this.#readInbox();
      if (piece.data.length === 0)
        return { ...(pieces[0] ?? piece), data: Buffer.concat(pieces.map(({ data }) => data)) };
      pieces.push(piece);
      bytes += piece.data.length;
    }
    throw tooLarge();
  }

  async #answer({ requestor, selection, target, time, property: named }: Request): Promise<void> {
    const { x } = this;
    const value = this.#offered.get(target);
    // Very old clients name no property.
    const property = value ? named || target : NONE;
    const event = { name: "SelectionNotify", time, requestor, selection, target, property } as const;
    if (value) await this.#put(requestor, property, value);
    await x.tell("core", "SendEvent", requestor, 0, 0, event);
  }

  async #put(window: number, property: number, { type, bits, data }: Value): Promise<void> {
    for (let at = 0; at === 0 || at < data.length; at += pieceBytes) {
      const piece = data.subarray(at, at + pieceBytes);
      await this.x.tell("core", "ChangeProperty", at === 0 ? REPLACE : APPEND, window, property, type, bits, piece);
    }
  }

  async #propertyEventAfter(
    cause: () => Promise<void>,
    window: number,
    property: number,
  ): Promise<{ time: number } | null> {
    const matches = (event: XEvent): boolean =>
      event.name === "PropertyNotify" && event.wid === window && event.atom === property && event.state === NEW_VALUE;
    const event = await this.x.eventAfter(cause, matches, transferTimeoutMs);
    return event?.name === "PropertyNotify" ? event : null;
  }
}
