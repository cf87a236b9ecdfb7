import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

const codec = createRequire(import.meta.url)("dbus-next/lib/message.js");

export interface Call {
  destination: string;
  path: string;
  member: string;
  body?: unknown[];
  reply(signature?: string, ...body: unknown[]): void;
  refuse(errorName: string): void;
}

/** A bus that misbehaves on demand. Its socket's path has a space, which its address escapes. */
export async function fakeBus(onCall: (call: Call) => void = () => {}, { greets = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "fake bus "));
  const calls: Call[] = [];
  const sockets: Socket[] = [];
  let serial = 0;

  function serve(socket: Socket) {
    codec.unmarshalMessages(socket, (message: Call & { serial: number }) => {
      const send = (fields: object) =>
        socket.write(codec.marshall({ serial: ++serial, replySerial: message.serial, ...fields })[0]);
      const call: Call = {
        ...message,
        reply: (signature, ...body) => send({ type: 2, signature, body }),
        refuse: (errorName) => send({ type: 3, errorName, signature: "s", body: ["refused"] }),
      };
      if (call.member === "Hello") return call.reply("s", ":1.1");
      calls.push(call);
      onCall(call);
    });
  }

  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    let heard = "";
    const handOver = () => {
      serve(socket.off("readable", authenticate));
      socket.emit("readable");
    };
    const authenticate = () => {
      for (let byte = socket.read(1); byte; byte = socket.read(1)) {
        heard += byte;
        if (/AUTH.*\r\n$/.test(heard) && greets) socket.write(`OK ${"0".repeat(32)}\r\n`);
        if (heard.endsWith("BEGIN\r\n")) return handOver();
      }
    };
    socket.on("readable", authenticate);
  });
  await once(server.listen(join(folder, "bus")), "listening");
  const die = () => sockets.forEach((socket) => socket.destroy());
  onTestFinished(() => {
    die();
    server.close();
    rmSync(folder, { recursive: true });
  });
  return { address: `unix:path=${encodeURI(folder)}/bus,guid=0`, calls, die };
}
