import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { TruepointError } from "../../contract/errors.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import { sessionBusAddress, socketOf } from "../../transport/dbus-address.js";
import { DescriptorBus } from "../../transport/dbus-descriptors.js";
import { CallError, isAbsent, Variant } from "../../transport/dbus.js";
import { openPipe } from "../../transport/descriptor-socket.js";
import type { Pixels } from "../desktop.js";
import { checkReply, replyTimeoutMs, silent, unexpected } from "../ipc/replies.js";
import { notGranted, withGrant } from "./connector.js";
import { screenShot } from "./entries.js";

const what = "take screenshots";

const number = z.object({ value: z.number() }).transform(({ value }) => value);
const replySchema = z.object({ format: number, width: number, height: number, stride: number });

/** The values of `QImage::Format` with four bytes to a pixel, and whether blue is the first of them. */
const startsWithBlue = new Map([4, 5, 6, 16, 17, 18].map((format) => [format, format < 16]));

export function captureArea(env: Record<string, string>, { x, y, width, height }: Rect<"layout">): Promise<Pixels> {
  return capture(env, "CaptureArea", "iiuu", [x, y, width, height]);
}

/**
 * A window's `bounds`, drawn anew without whatever covers it. KWin does that during its next frame, and a window that is
 * out of sight causes none. So one pixel of a monitor, at `corner`, is captured until the window has been.
 */
export async function captureWindow(
  env: Record<string, string>,
  uuid: string,
  corner: Point<"layout">,
): Promise<Pixels> {
  const picture = capture(env, "CaptureWindow", "s", [uuid]);
  const ended = picture.then(
    () => true,
    () => true,
  );
  const frame = (): Promise<boolean> => captureArea(env, { ...corner, width: 1, height: 1 }).then(() => false);
  while (!(await Promise.race([ended, frame()])));
  return picture;
}

function capture(env: Record<string, string>, member: string, types: string, args: unknown[]): Promise<Pixels> {
  const options = {
    "native-resolution": new Variant("b", true),
    "include-decoration": new Variant("b", true),
    "include-shadow": new Variant("b", false),
  };
  const object = { destination: screenShot, path: "/org/kde/KWin/ScreenShot2", interface: screenShot };
  const call = { ...object, member, signature: `${types}a{sv}h`, body: [...args, options, 0] };
  return withGrant(what, socketOf(sessionBusAddress(env)), async (socket) => {
    const bus = await DescriptorBus.open(socket, replyTimeoutMs);
    const [readEnd, writeEnd] = openPipe();
    const pipe = new Socket({ fd: readEnd, writable: false });
    try {
      const [reply] = await bus.call(call, writeEnd).finally(() => closeSync(writeEnd));
      pipe.setTimeout(replyTimeoutMs, () => pipe.destroy(silent("KWin")));
      return pixelsOf(reply, await buffer(pipe));
    } catch (error) {
      throw explain(error);
    } finally {
      pipe.destroy();
      bus.close();
    }
  });
}

/** Overwrites `bytes`. KWin's colours are premultiplied, so a pixel that is made opaque is as it would be on black. */
export function pixelsOf(reply: unknown, bytes: Buffer): Pixels {
  const { format, width, height, stride } = checkReply("KWin", replySchema, reply);
  const swapped = startsWithBlue.get(format);
  if (swapped === undefined) throw unexpected("KWin", `a picture in format ${format}`);
  if (width * height === 0 || stride < width * 4 || bytes.length < stride * height)
    throw unexpected("KWin", `${bytes.length} bytes for a picture of ${width}x${height}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let row = 0, to = 0; row < height; row++) {
    for (let from = row * stride, end = from + width * 4; from < end; from += 4, to += 4) {
      const rgb = swapped ? view.getUint32(from, true) << 8 : view.getUint32(from);
      view.setUint32(to, rgb | 0xff);
    }
  }
  return { width, height, channels: 4, data: bytes.subarray(0, width * height * 4) };
}

function explain(error: unknown): unknown {
  if (error instanceof CallError && error.errorName === `${screenShot}.Error.NoAuthorized`) return notGranted(what);
  if (!isAbsent(error)) return error;
  return new TruepointError("unsupported", "This KWin takes no screenshots.", {
    fix: "It needs OpenGL compositing, and its screenshot effect: check `qdbus6 org.kde.KWin /KWin supportInformation`. Without a GPU driver, start it with KWIN_COMPOSE=O2.",
    cause: error,
  });
}
