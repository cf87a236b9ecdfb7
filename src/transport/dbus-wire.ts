import {
  byte,
  type Codec,
  codecOf,
  Cursor,
  objectPath,
  OutOfRoom,
  signature,
  text,
  textOf,
  word,
} from "./dbus-values.js";

export interface MethodCall {
  destination: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
}

/** The answer to a call. With `errorName`, it is a refusal. */
export interface Reply extends Pick<MethodCall, "destination" | "signature" | "body"> {
  replySerial: number;
  errorName?: string;
}

export const messageTypes = { call: 1, reply: 2, error: 3, signal: 4 } as const;

export interface Message {
  type: number;
  serial: number;
  replySerial: number;
  errorName: string;
  sender: string;
  path: string;
  interface: string;
  member: string;
  body: unknown[];
}

const fields = {
  path: 1,
  interface: 2,
  member: 3,
  errorName: 4,
  replySerial: 5,
  destination: 6,
  sender: 7,
  signature: 8,
  descriptors: 9,
};
const littleEndian = "l".charCodeAt(0);
const fixedBytes = 16;
/** The specification's limit. */
const maxBytes = 128 * 1024 * 1024;
const usualRoom = 64 * 1024;

const busName = textOf(word, /^(?=.{1,255}$)(:[\w-]+(\.[\w-]+)+|[A-Za-z_-][\w-]*(\.[A-Za-z_-][\w-]*)+)$/);
const memberName = textOf(word, /^[A-Za-z_]\w*$/);

/** Messages that wait to leave in one write. */
export class Outbox {
  #to = new Cursor(Buffer.alloc(usualRoom), 0);

  get empty(): boolean {
    return this.#to.at === 0;
  }

  /** One that cannot be encoded throws, and leaves nothing behind. `descriptors` counts those that go with it. */
  add(message: MethodCall | Reply, serial: number, descriptors = 0): void {
    const to = this.#to;
    to.start = to.at;
    try {
      writeMessage(to, message, serial, descriptors);
    } catch (error) {
      to.bytes.fill(0, (to.at = to.start));
      if (!(error instanceof OutOfRoom)) throw error;
      this.#to = new Cursor(Buffer.concat([to.bytes], 2 * to.bytes.length), to.start);
      this.add(message, serial, descriptors);
    }
  }

  take(): Buffer {
    const { bytes, at } = this.#to;
    const taken = Buffer.from(bytes.subarray(0, at));
    this.#to = new Cursor(bytes.length > usualRoom ? Buffer.alloc(usualRoom) : bytes.fill(0, 0, at), 0);
    return taken;
  }
}

function writeField<Value>(to: Cursor, code: number, type: string, codec: Codec<Value>, value: Value): void {
  to.view.setUint32(to.take(8, 4), code | (1 << 8) | (type.charCodeAt(0) << 16), true);
  codec.write(to, value);
}

function writeMessage(to: Cursor, message: MethodCall | Reply, serial: number, descriptors: number): void {
  const { view } = to;
  const start = to.take(1, fixedBytes);
  const type = messageTypes["member" in message ? "call" : message.errorName ? "error" : "reply"];
  view.setUint32(start, littleEndian | (type << 8) | (1 << 24), true);
  view.setUint32(start + 8, serial, true);
  if ("member" in message) {
    writeField(to, fields.path, "o", objectPath, message.path);
    writeField(to, fields.interface, "s", busName, message.interface);
    writeField(to, fields.member, "s", memberName, message.member);
  } else {
    writeField(to, fields.replySerial, "u", word, message.replySerial);
    if (message.errorName) writeField(to, fields.errorName, "s", busName, message.errorName);
  }
  writeField(to, fields.destination, "s", busName, message.destination);
  if (message.signature) writeField(to, fields.signature, "g", signature, message.signature);
  if (descriptors > 0) writeField(to, fields.descriptors, "u", word, descriptors);
  view.setUint32(start + 12, to.at - start - fixedBytes, true);
  const body = to.take(8, 0);
  if (message.signature) codecOf(message.signature).write(to, message.body ?? []);
  view.setUint32(start + 4, to.at - body, true);
}

/** Makes messages of a stream's chunks. */
export class Inbox {
  #chunks: Buffer[] = [];
  #missing = fixedBytes;

  read(chunk: Buffer): Message[] {
    this.#chunks.push(chunk);
    this.#missing -= chunk.length;
    if (this.#missing > 0) return [];
    const from = new Cursor(this.#chunks.length > 1 ? Buffer.concat(this.#chunks) : chunk, 0);
    const messages = [];
    for (let end = endOf(from); (this.#missing = end - from.bytes.length) <= 0; end = endOf(from)) {
      messages.push(readMessage(from));
      from.start = end;
    }
    this.#chunks = from.start < from.bytes.length ? [from.bytes.subarray(from.start)] : [];
    return messages;
  }
}

/** Where the next message ends, or else the part of it that tells its length. */
function endOf({ bytes, view, start }: Cursor): number {
  if (start + fixedBytes > bytes.length) return start + fixedBytes;
  const little = bytes[start] === littleEndian;
  const size = fixedBytes + Math.ceil(view.getUint32(start + 12, little) / 8) * 8 + view.getUint32(start + 4, little);
  if (size > maxBytes) throw new Error("a message is too long");
  return start + size;
}

function readMessage(from: Cursor): Message {
  const { bytes, start } = from;
  const type = bytes[start + 1] ?? 0;
  const message: Message = {
    type,
    serial: 0,
    replySerial: 0,
    errorName: "",
    sender: "",
    path: "",
    interface: "",
    member: "",
    body: [],
  };
  let types = "";
  from.little = bytes[start] === littleEndian;
  from.at = start + 8;
  message.serial = word.read(from);
  for (const end = word.read(from) + from.at; from.at < end;) {
    from.take(8, 0);
    const code = byte.read(from);
    // The type of each known field is one letter.
    if (code <= fields.signature) from.take(1, 3);
    if (code === fields.replySerial) message.replySerial = word.read(from);
    else if (code === fields.signature) types = signature.read(from);
    else if (code > fields.signature) codecOf("v").read(from);
    else if (type === messageTypes.reply || code === fields.destination) from.take(1, word.read(from) + 1);
    else message[textFields[code] ?? "sender"] = text.read(from);
  }
  from.take(8, 0);
  if (types) message.body = codecOf(types).read(from);
  return message;
}

const textFields = [undefined, "path", "interface", "member", "errorName"] as const;
