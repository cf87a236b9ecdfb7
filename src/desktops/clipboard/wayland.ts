import { closeSync, createWriteStream, fstatSync } from "node:fs";
import { Socket } from "node:net";
import { finished } from "node:stream/promises";
import { TruepointError } from "../../contract/errors.js";
import { WaylandClient } from "../../transport/wayland.js";
import { openPipe } from "../../transport/descriptor-socket.js";
import { type Message, stringAt } from "../../transport/wayland-wire.js";
import { waylandPath } from "../wayland/socket.js";
import {
  contentTypes,
  type Format,
  maxBytes,
  ownerIsSilent,
  type Selection,
  type SelectionAccess,
  tooLarge,
  transferTimeoutMs,
} from "./access.js";

/** The standard protocol and its forerunner have the same messages. The forerunner's version 1 lacks `primary`. */
const managers = [
  ["ext_data_control_manager_v1", 1],
  ["zwlr_data_control_manager_v1", 2],
] as const;
const manager = { createSource: 0, getDevice: 1 };
const device = { set: { clipboard: 0, primary: 2 }, newOffer: 0, changed: { clipboard: 1, primary: 3 } };
const source = { offer: 0, send: 0, cancelled: 1 };
const offer = { receive: 0 };
const listenMs = 1000;

/** A selection through the data-control protocol, which needs neither a window nor the focus. */
export class WaylandSelection implements SelectionAccess {
  lastRequestAt = -Infinity;
  readonly #manager: number;
  readonly #device: number;
  readonly #typesOfOffers = new Map<number, string[]>();
  readonly #transfers = new Set<Promise<void>>();
  /** The compositor's object for the present content, and ours while we own it. 0 is none. */
  #offer = 0;
  #source = 0;
  #listedOffer = 0;
  #serving: Promise<void> | undefined;

  static async open(env: Record<string, string>, selection: Selection): Promise<WaylandSelection> {
    const client = await WaylandClient.connect(waylandPath(env));
    try {
      return new WaylandSelection(client, selection);
    } catch (error) {
      client.close();
      throw error;
    }
  }

  private constructor(
    private readonly client: WaylandClient,
    private readonly selection: Selection,
  ) {
    const [name, version] = managers.find(([each]) => client.has(each)) ?? [];
    if (!name) {
      throw new TruepointError("input_unavailable", "The compositor gives truepoint no access to the clipboard.", {
        fix: "Run truepoint outside any sandbox, on a compositor that has the data-control protocol.",
      });
    }
    this.#manager = client.bind(name, undefined, version);
    const seat = client.bind("wl_seat");
    this.#device = client.newObject((event) => this.#onDeviceEvent(event));
    client.request(this.#manager, manager.getDevice, [this.#device, seat]);
  }

  async types(): Promise<string[]> {
    await this.client.roundTrip();
    this.#listedOffer = this.#offer;
    return contentTypes(this.#typesOfOffers.get(this.#offer) ?? []);
  }

  async read(type: string): Promise<Format | null | "changed"> {
    if (this.#listedOffer === 0) return null;
    const [readEnd, writeEnd] = openPipe();
    const pipe = new Socket({ fd: readEnd, writable: false });
    try {
      this.client.request(this.#listedOffer, offer.receive, [type], writeEnd);
    } catch (error) {
      pipe.destroy();
      throw error;
    } finally {
      closeSync(writeEnd);
    }
    pipe.setTimeout(transferTimeoutMs, () => pipe.destroy(ownerIsSilent()));
    const chunks: Buffer[] = [];
    for await (const chunk of pipe) {
      if (pipe.bytesRead > maxBytes) throw tooLarge();
      chunks.push(chunk);
    }
    // The compositor answers for an offer that has been replaced with no bytes, and no error.
    await this.client.roundTrip();
    return this.#offer === this.#listedOffer ? { type, data: Buffer.concat(chunks) } : "changed";
  }

  async offer(formats: readonly Format[]): Promise<void> {
    this.#source = formats.length > 0 ? this.#createSource(formats) : 0;
    this.client.request(this.#device, device.set[this.selection], [this.#source]);
    await this.client.roundTrip();
    this.#serving ??= this.#serve();
  }

  async owns(): Promise<boolean> {
    await this.client.roundTrip();
    return this.#source !== 0;
  }

  async released(): Promise<void> {
    await this.#serving;
    await Promise.all(this.#transfers);
  }

  close(): void {
    this.client.close();
  }

  #onDeviceEvent({ opcode, body }: Message): void {
    if (opcode === device.changed[this.selection]) this.#offer = body.readUInt32LE();
    if (opcode !== device.newOffer) return;
    const types: string[] = [];
    this.#typesOfOffers.set(body.readUInt32LE(), types);
    this.client.listenTo(body.readUInt32LE(), (event) => types.push(stringAt(event.body, 0)));
  }

  #createSource(formats: readonly Format[]): number {
    const id = this.client.newObject(({ opcode, body }) => {
      if (opcode === source.cancelled && this.#source === id) this.#source = 0;
      const descriptor = opcode === source.send ? this.client.takeDescriptor() : undefined;
      if (descriptor !== undefined)
        this.#send(descriptor, formats.find(({ type }) => type === stringAt(body, 0))?.data);
    });
    this.client.request(this.#manager, manager.createSource, [id]);
    for (const { type } of formats) this.client.request(id, source.offer, [type]);
    return id;
  }

  #send(fd: number, data: Buffer = Buffer.alloc(0)): void {
    this.lastRequestAt = performance.now();
    const file = fstatSync(fd);
    const stream =
      file.isFIFO() || file.isSocket() ? new Socket({ fd, readable: false }) : createWriteStream("", { fd });
    stream.write(data, () => stream.destroy());
    // A reader may leave early.
    const transfer = finished(stream).catch(() => {});
    this.#transfers.add(transfer);
    void transfer.then(() => this.#transfers.delete(transfer));
  }

  async #serve(): Promise<void> {
    // A failure closes the client.
    do await this.client.receiveEvents(listenMs).catch(() => {});
    while (this.#source !== 0 && !this.client.closed);
    this.#serving = undefined;
  }
}
