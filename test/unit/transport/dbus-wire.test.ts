import fc from "fast-check";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { codecOf, Cursor, Variant } from "../../../src/transport/dbus-values.js";
import { Inbox, Outbox } from "../../../src/transport/dbus-wire.js";

// An independent codec is the judge.
const { marshall, unmarshall } = createRequire(import.meta.url)("dbus-next/lib/message.js");

const text = fc.string({ unit: "grapheme" }).filter((each) => !each.includes("\0"));
const simple = Object.entries({
  y: fc.nat(255),
  b: fc.boolean(),
  n: fc.integer({ min: -0x7fff, max: 0x7fff }),
  i: fc.integer({ min: -0x7fffffff, max: 0x7fffffff }),
  u: fc.nat(0xffffffff),
  d: fc.double({ noNaN: true, noDefaultInfinity: true }),
  s: text,
  o: fc.constantFrom("/", "/a", "/org/a_1/b"),
});

/** A signature, with a maker of its values. */
const { type } = fc.letrec((tie) => ({
  type: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...simple), tie("array"), tie("struct")),
  array: tie("type").map(([item, values]) => [`a${item === "y" ? "u" : item}`, fc.array(values, { maxLength: 3 })]),
  struct: fc
    .array(tie("type"), { minLength: 1, maxLength: 3 })
    .map((parts) => [`(${parts.map(([each]) => each).join("")})`, fc.tuple(...parts.map(([, values]) => values))]),
}));
const content = type.chain(([signature, values]) =>
  fc.record({ signature: fc.constant(`y${signature}`), body: fc.tuple(fc.nat(9), values) }),
);
const call = { destination: ":1.7", path: "/a", interface: "a.b", member: "Do" };

test("a reply, a refusal and a count of descriptors are written as another codec reads them", () => {
  const written = (message: Parameters<Outbox["add"]>[0], descriptors = 0) => {
    const outbox = new Outbox();
    outbox.add(message, 9, descriptors);
    return unmarshall(outbox.take());
  };
  const reply = { destination: ":1.7", replySerial: 4, signature: "s", body: ["yes"] };
  expect(written(reply)).toMatchObject({ ...reply, type: 2, serial: 9 });
  expect(written({ ...reply, errorName: "a.No" })).toMatchObject({ ...reply, type: 3, errorName: "a.No" });
  expect(written({ ...call, signature: "u", body: [0] }, 1)).toMatchObject({ ...call, type: 1, unixFd: 1 });
});

test("calls are written as another codec reads them, wherever in a write they start", () => {
  fc.assert(
    fc.property(content, content, (first, second) => {
      const outbox = new Outbox();
      outbox.add({ ...call, ...first }, 1);
      const { length } = outbox.take();
      outbox.add({ ...call, ...first }, 1);
      expect(() => outbox.add({ ...call, signature: "ss", body: ["left over", "\0"] }, 2)).toThrow("malformed");
      outbox.add({ ...call, ...second }, 3);
      expect(unmarshall(outbox.take().subarray(length))).toMatchObject({ ...call, ...second, serial: 3 });
    }),
  );
});

test("what another codec writes is read, however the stream is cut", () => {
  fc.assert(
    fc.property(fc.array(content, { minLength: 1, maxLength: 4 }), fc.integer({ min: 1, max: 300 }), (all, size) => {
      const signal = { type: 4, sender: ":1.2", path: "/a", interface: "a.b", member: "Changed" };
      const bytes = Buffer.concat(all.map((each) => marshall({ ...signal, ...each, serial: 1 })[0]));
      const [inbox, read] = [new Inbox(), []];
      for (let at = 0; at < bytes.length; at += size) read.push(...inbox.read(bytes.subarray(at, at + size)));
      expect(read).toMatchObject(all.map(({ body }) => ({ ...signal, body })));
    }),
  );
});

test("a long call with a dictionary of variants comes back", () => {
  const body = ["é".repeat(100_000), { size: new Variant("(xd)", [-(2n ** 40n), 0.5]) }];
  const outbox = new Outbox();
  outbox.add({ ...call, signature: "sa{sv}", body }, 1);
  expect(new Inbox().read(outbox.take())).toMatchObject([{ body }]);
});

test("big-endian values are read", () => {
  const from = Object.assign(new Cursor(Buffer.from("00000102000000016100", "hex"), 0), { little: false });
  expect(codecOf("us").read(from)).toEqual([258, "a"]);
});

test.for([
  { signature: "i", body: [2 ** 31] },
  { signature: "u", body: [1.5] },
  { signature: "a(", body: [[]] },
  { destination: "no name" },
])("%j, for which the bus would hang up or misread, is refused", (fault) =>
  expect(() => new Outbox().add({ ...call, ...fault }, 1)).toThrow(),
);

test("a message that announces more than D-Bus allows is refused before it is stored", () => {
  const [bytes] = marshall({ ...call, type: 1, serial: 1 });
  bytes.writeUInt32LE(2 ** 27, 4);
  expect(() => new Inbox().read(bytes)).toThrow("too long");
});

test("damaged bytes give messages or an error, and never hang", () => {
  fc.assert(
    fc.property(content, fc.array(fc.tuple(fc.nat(), fc.nat(255))), (given, damage) => {
      const [bytes] = marshall({ ...call, ...given, type: 1, serial: 1 });
      for (const [at, value] of damage) bytes[at % bytes.length] = value;
      let outcome;
      try {
        outcome = new Inbox().read(bytes);
      } catch (error) {
        outcome = error;
      }
      expect(Array.isArray(outcome) || outcome instanceof Error).toBe(true);
    }),
  );
});
