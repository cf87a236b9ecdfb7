import { z } from "zod";
import { exchange } from "../ipc/exchange.js";
import { parseReply } from "../ipc/replies.js";

const magic = "i3-ipc";
const headerSize = magic.length + 8;
const types = { command: 0, workspaces: 1, tree: 4, version: 7, inputs: 100, seats: 101 } as const;

export async function askSway<T>(
  socket: string,
  type: keyof typeof types,
  schema: z.ZodType<T>,
  payload = "",
): Promise<T> {
  const request = Buffer.alloc(headerSize + Buffer.byteLength(payload));
  request.write(magic);
  request.writeUInt32LE(request.length - headerSize, magic.length);
  request.writeUInt32LE(types[type], magic.length + 4);
  request.write(payload, headerSize);
  const reply = await exchange("sway", socket, request, (start) =>
    start.length < headerSize ? Infinity : headerSize + start.readUInt32LE(magic.length),
  );
  return parseReply("sway", schema, reply.toString("utf8", headerSize));
}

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
