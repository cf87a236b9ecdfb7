import { connect } from "node:net";
import { z } from "zod";
import { exchange } from "../ipc/exchange.js";
import { parseReply } from "../ipc/replies.js";

const magic = "i3-ipc";
const headerSize = magic.length + 8;
const types = { command: 0, workspaces: 1, subscribe: 2, tree: 4, version: 7, inputs: 100, seats: 101 } as const;

export async function askSway<T>(
  socket: string,
  type: keyof typeof types,
  schema: z.ZodType<T>,
  payload = "",
): Promise<T> {
  const reply = await exchange("sway", socket, messageOf(type, payload), lengthOf);
  return parseReply("sway", schema, reply.toString("utf8", headerSize));
}

/** Hears of windows until the returned function is called, or sway ends. */
export function watchWindows(socket: string, listener: (event: WindowEvent) => void): () => void {
  const connection = connect(socket).unref();
  let unread = Buffer.alloc(0);
  connection.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (let length; (length = lengthOf(unread)) <= unread.length; unread = unread.subarray(length)) {
      // The first message is the answer to the request.
      const { data } = windowEventSchema.safeParse(JSON.parse(unread.toString("utf8", headerSize, length)));
      if (data) listener(data);
    }
  });
  // The next question to sway fails too, and says why.
  connection.on("error", () => {});
  connection.write(messageOf("subscribe", '["window"]'));
  return () => connection.destroy();
}

function messageOf(type: keyof typeof types, payload: string): Buffer {
  const message = Buffer.alloc(headerSize + Buffer.byteLength(payload));
  message.write(magic);
  message.writeUInt32LE(message.length - headerSize, magic.length);
  message.writeUInt32LE(types[type], magic.length + 4);
  message.write(payload, headerSize);
  return message;
}

function lengthOf(start: Buffer): number {
  return start.length < headerSize ? Infinity : headerSize + start.readUInt32LE(magic.length);
}

const windowEventSchema = z.object({ change: z.string(), container: z.object({ id: z.int() }) });
export type WindowEvent = z.infer<typeof windowEventSchema>;

export const outcomesSchema = z.array(z.object({ success: z.boolean(), error: z.string().optional() }));
export const versionSchema = z.object({ human_readable: z.string() });
/** `focus` is the id of the focused node, or 0. */
export const seatsSchema = z.array(z.object({ focus: z.int() }));
export const inputsSchema = z.array(
  z.object({
    name: z.string().nullable(),
    libinput: z.object({ left_handed: z.string(), natural_scroll: z.string() }).partial().optional(),
  }),
);
