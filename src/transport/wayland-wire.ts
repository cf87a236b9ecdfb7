/** A number stands for every 32-bit type: int, uint, object and new id. */
export type Argument = number | string;

export interface Message {
  readonly object: number;
  readonly opcode: number;
  readonly body: Buffer;
}

const headerSize = 8;
const padded = (length: number): number => Math.ceil(length / 4) * 4;

export function encodeMessage(object: number, opcode: number, args: readonly Argument[]): Buffer {
  const body = Buffer.concat(args.map(encodeArgument));
  return Buffer.concat([word(object), word(((headerSize + body.length) << 16) | opcode), body]);
}

function encodeArgument(argument: Argument): Buffer {
  if (typeof argument === "number") return word(argument);
  const text = Buffer.from(`${argument}\0`);
  return Buffer.concat([word(text.length), text], 4 + padded(text.length));
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value >>> 0);
  return bytes;
}

/** The whole messages at the start of `bytes`, and what follows them. */
export function splitMessages(bytes: Buffer): { messages: Message[]; rest: Buffer } {
  const messages: Message[] = [];
  let rest = bytes;
  while (rest.length >= headerSize) {
    const size = rest.readUInt16LE(6);
    if (size < headerSize) throw new Error("a message is shorter than its header");
    if (size > rest.length) break;
    messages.push({
      object: rest.readUInt32LE(0),
      opcode: rest.readUInt16LE(4),
      body: rest.subarray(headerSize, size),
    });
    rest = rest.subarray(size);
  }
  return { messages, rest };
}

export function stringAt(body: Buffer, offset: number): string {
  return body.toString("utf8", offset + 4, offset + 3 + body.readUInt32LE(offset));
}
