import QuickLRU from "quick-lru";

export class Variant {
  constructor(
    readonly signature: string,
    readonly value: unknown,
  ) {}
}

/** A place in a message. Alignment counts from `start`. */
export class Cursor {
  readonly view: DataView;
  at: number;
  little = true;

  constructor(
    readonly bytes: Buffer,
    public start: number,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = start;
  }

  /** Steps over the padding and then over `size` bytes, and gives where those begin. */
  take(alignment: number, size: number): number {
    const at = this.at + (-(this.at - this.start) & (alignment - 1));
    if (at + size > this.bytes.length) throw new OutOfRoom();
    this.at = at + size;
    return at;
  }
}

export class OutOfRoom extends Error {}

/** One type. A struct is an array, a dictionary an object, and a 64-bit number a bigint. It writes into zeroes. */
export interface Codec<Value = unknown> {
  readonly alignment: number;
  read(from: Cursor): Value;
  write(to: Cursor, value: Value): void;
}

type Numeric = "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32" | "BigInt64" | "BigUint64" | "Float64";

function numeric(name: Numeric, size: number): Codec<number> {
  const get = DataView.prototype[`get${name}`] as DataView["getInt32"];
  const set = DataView.prototype[`set${name}`] as DataView["setInt32"];
  return {
    alignment: size,
    read: (from) => get.call(from.view, from.take(size, size), from.little),
    write(to, value) {
      const at = to.take(size, size);
      set.call(to.view, at, value, true);
      if (get.call(to.view, at, true) !== value) throw new Error(`${value} is no ${name}`);
    },
  };
}

export const byte = numeric("Uint8", 1);
export const word = numeric("Uint32", 4);

const shortText = 100;
const isAscii = /^[ -~]*$/;

/** A search sends thousands of short names, for which a call into Node's own encoder costs more than a loop. */
function writeAscii(to: Cursor, length: Codec<number>, value: string): void {
  length.write(to, value.length);
  const { bytes } = to;
  const start = to.take(1, value.length + 1);
  for (let at = 0; at < value.length; at++) bytes[start + at] = value.charCodeAt(at);
}

/** The bus drops a connection that sends a NUL in a text, or a malformed path. */
export function textOf(length: Codec<number>, form: RegExp): Codec<string> {
  return {
    alignment: length.alignment,
    read(from) {
      const at = from.take(1, length.read(from) + 1);
      return from.bytes.toString("utf8", at, from.at - 1);
    },
    write(to, value) {
      if (!form.test(value)) throw new Error("a text, name or path is malformed");
      if (value.length < shortText && isAscii.test(value)) return writeAscii(to, length, value);
      const size = Buffer.byteLength(value);
      length.write(to, size);
      to.bytes.write(value, to.take(1, size + 1));
    },
  };
}

export const text = textOf(word, /^[^\0]*$/);
export const objectPath = textOf(word, /^(\/|(\/\w+)+)$/);
export const signature = textOf(byte, /^[a-z(){}]*$/);

const simple: Record<string, Codec | undefined> = {
  ...{ y: byte, u: word, h: word, s: text, o: objectPath, g: signature },
  ...{ n: numeric("Int16", 2), q: numeric("Uint16", 2), i: numeric("Int32", 4) },
  ...{ x: numeric("BigInt64", 8), t: numeric("BigUint64", 8), d: numeric("Float64", 8) },
  b: { alignment: 4, read: (from) => word.read(from) !== 0, write: (to, value) => word.write(to, value ? 1 : 0) },
  v: {
    alignment: 1,
    read(from) {
      const inner = signature.read(from);
      return new Variant(inner, codecOf(inner).read(from)[0]);
    },
    write(to, variant: Variant) {
      signature.write(to, variant.signature);
      codecOf(variant.signature).write(to, [variant.value]);
    },
  },
};

function sequence(parts: Codec[], alignment: number): Codec<unknown[]> {
  return {
    alignment,
    read(from) {
      from.take(alignment, 0);
      return parts.map((part) => part.read(from));
    },
    write(to, values) {
      if (values.length !== parts.length) throw new Error(`${values.length} values are given for ${parts.length}`);
      to.take(alignment, 0);
      parts.forEach((part, index) => part.write(to, values[index]));
    },
  };
}

function array(item: Codec): Codec<unknown[]> {
  return {
    alignment: 4,
    read(from) {
      const size = word.read(from);
      const items = [];
      for (const end = from.take(item.alignment, 0) + size; from.at < end;) items.push(item.read(from));
      return items;
    },
    write(to, items) {
      const [sizeAt, first] = [to.take(4, 4), to.take(item.alignment, 0)];
      for (const each of items) item.write(to, each);
      to.view.setUint32(sizeAt, to.at - first, true);
    },
  };
}

function dictionary(entries: Codec<unknown[]>): Codec<object> {
  return {
    alignment: 4,
    read: (from) => Object.fromEntries(entries.read(from) as [string, unknown][]),
    write: (to, value) => entries.write(to, Object.entries(value)),
  };
}

const codecs = new QuickLRU<string, Codec<unknown[]>>({ maxSize: 200 });

/** The codec of a signature's values, one after another. */
export function codecOf(types: string): Codec<unknown[]> {
  const known = codecs.get(types);
  if (known) return known;
  const malformed = (): Error => new Error(`${JSON.stringify(types)} is no signature`);
  let at = 0;
  function until(closer: string | undefined): Codec[] {
    const parts = [];
    while (types[at] !== closer) parts.push(one());
    if (closer && parts.length === 0) throw malformed();
    at++;
    return parts;
  }
  function one(): Codec {
    const letter = types[at++] ?? "";
    if (letter === "a" && types[at] === "{" && ++at) return dictionary(array(sequence(until("}"), 8)));
    if (letter === "a") return array(one());
    if (letter === "(") return sequence(until(")"), 8);
    const codec = simple[letter];
    if (!codec) throw malformed();
    return codec;
  }
  const codec = sequence(until(undefined), 1);
  codecs.set(types, codec);
  return codec;
}
