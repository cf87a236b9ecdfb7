// Times truepoint's D-Bus client beside dbus-next and dbus-native: the codecs alone, and whole calls on a private bus.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Inbox, Outbox } from "../../src/transport/dbus-wire.js";
import { Bus, busDaemon, getProperty, type MethodCall } from "../../src/transport/dbus.js";
import { table } from "../../test/docs/markdown.js";

// Neither library exports its codec.
const require = createRequire(import.meta.url);
const inside = (name: string, file: string): string => join(require.resolve(name), "..", file);
const next = require("dbus-next");
const nextCodec = require(inside("dbus-next", "lib/message.js"));
const nextValues = require(inside("dbus-next", "lib/marshall-compat.js"));
const native = require("dbus-native");
const nativeCodec = require(inside("dbus-native", "lib/message.js"));

const rounds = 7;
const calls = 5000;
/** As many as the service keeps in flight to one app. */
const inFlight = 128;

interface Client {
  encode(call: MethodCall): unknown;
  decode(bytes: Buffer): unknown;
  call(call: MethodCall): Promise<unknown>;
  close(): void;
}

async function connectAll(address: string): Promise<Record<string, Client>> {
  const [ours, outbox, inbox] = [await Bus.open(address), new Outbox(), new Inbox()];
  const nextBus = next.sessionBus({ busAddress: address });
  const nativeBus = native.sessionBus({ busAddress: address });
  let encoded = 0;
  return {
    truepoint: {
      encode(call) {
        outbox.add(call, 1);
        return ++encoded % inFlight === 0 && outbox.take();
      },
      decode: (bytes) => inbox.read(bytes),
      call: (call) => ours.call(call),
      close: () => ours.close(),
    },
    "dbus-next": {
      encode: (call) => nextValues.marshallMessage({ ...call, type: 1, serial: 1 }),
      decode: (bytes) => nextValues.messageToJsFmt(nextCodec.unmarshall(bytes)),
      call: (call) => nextBus.call(new next.Message(call)),
      close: () => nextBus.disconnect(),
    },
    "dbus-native": {
      encode: (call) => nativeCodec.marshall({ ...call, type: 1, serial: 1 }),
      decode: (bytes) => nativeCodec.unmarshall(bytes),
      call: async (call) => nativeBus.invoke({ ...call }),
      close: () => nativeBus.connection.end(),
    },
  };
}

const path = "/org/a11y/atspi/accessible/1234";
const node = { destination: ":1.42", path, interface: "org.a11y.atspi.Accessible" };
const getName = getProperty(node, "Name");
const getExtents = { ...node, interface: "org.a11y.atspi.Component", member: "GetExtents", signature: "u", body: [1] };
const reference = [node.destination, path];
const cacheItem = [reference, reference, reference, 3, 0, [node.interface], "Save", 43, "", [0x43001100, 0]];
/** The daemon answers this itself, so no app's speed is measured. */
const roundTrip = { ...busDaemon, member: "GetNameOwner", signature: "s", body: [busDaemon.destination] };

function reply(signature: string, ...body: unknown[]): Buffer {
  const header = { type: 2, serial: 2, replySerial: 1, sender: node.destination, destination: ":1.7" };
  return nextCodec.marshall({ ...header, signature, body })[0];
}

type Work = (client: Client) => unknown;
const repeated =
  (times: number, work: Work): Work =>
  (client) => {
    for (let count = 0; count < times; count++) work(client);
  };
const decoding = (times: number, bytes: Buffer): Work => repeated(times, (client) => client.decode(bytes));
const calling =
  (width: number): Work =>
  (client) => {
    let left = calls;
    const lane = async (): Promise<void> => {
      while (left-- > 0) await client.call(roundTrip);
    };
    return Promise.all(Array.from({ length: width }, lane));
  };

const works: Record<string, Work> = {
  [`encode ${calls} \`Get\` calls`]: repeated(calls, (client) => client.encode(getName)),
  [`encode ${calls} \`GetExtents\` calls`]: repeated(calls, (client) => client.encode(getExtents)),
  [`decode ${calls} names`]: decoding(calls, reply("v", ["s", "Save"])),
  [`decode ${calls} boxes`]: decoding(calls, reply("(iiii)", [10, 20, 120, 32])),
  [`decode ${calls} lists of 10 children`]: decoding(calls, reply("a(so)", Array(10).fill(reference))),
  "decode one `GetItems` of 2000 nodes": decoding(1, reply("a((so)(so)(so)iiassusau)", Array(2000).fill(cacheItem))),
  [`${calls} round trips, one at a time`]: calling(1),
  [`${calls} round trips, ${inFlight} in flight`]: calling(inFlight),
};

/** Each client's median, and in brackets this process's CPU time. The clients take turns, so a busy machine slows all. */
async function race(clients: Client[], work: Work): Promise<string[]> {
  const samples = clients.map(() => ({ wall: [] as number[], cpu: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, client] of clients.entries()) {
      const [started, used] = [performance.now(), process.cpuUsage()];
      await work(client);
      const { user, system } = process.cpuUsage(used);
      samples[index]?.wall.push(performance.now() - started);
      samples[index]?.cpu.push((user + system) / 1000);
    }
  }
  const median = (values: number[]): string => `${values.toSorted((a, b) => a - b)[rounds >> 1]?.toFixed(1)} ms`;
  return samples.map(({ wall, cpu }) => `${median(wall)} (${median(cpu)})`);
}

const folder = mkdtempSync(join(tmpdir(), "truepoint-dbus-"));
const address = `unix:path=${folder}/bus`;
const daemon = spawn("dbus-daemon", ["--session", "--nofork", "--print-address", `--address=${address}`]);
try {
  await once(daemon, "spawn");
  await once(daemon.stdout, "data");
  const clients = await connectAll(address);
  const rows = [];
  for (const [label, work] of Object.entries(works)) rows.push([label, ...(await race(Object.values(clients), work))]);
  console.log(table(["Median (CPU time)", ...Object.keys(clients)], rows));
  for (const client of Object.values(clients)) client.close();
} finally {
  daemon.kill();
  rmSync(folder, { recursive: true, force: true });
}
