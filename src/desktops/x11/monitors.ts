import type { Monitor } from "../desktop.js";
import { unlessRefused, type XConnection } from "./connection.js";

const GET_MONITORS = 42;
const REFLECT_X = 16;
const REFLECT_Y = 32;

/** Layout units are X's pixels, so every scale is 1. A server without RandR 1.5 is one monitor. */
export async function readMonitors(x: XConnection): Promise<Monitor[]> {
  const reply = await unlessRefused(x.askRaw("randr", GET_MONITORS, [x.root, 1]));
  const monitors: Promise<Monitor>[] = [];
  for (let offset = 24; reply && offset < reply.length; offset += 24 + reply.readUInt16LE(offset + 6) * 4) {
    monitors.push(describe(x, reply.subarray(offset)));
  }
  if (monitors.length > 0) return Promise.all(monitors);
  const { width, height } = await x.ask("core", "GetGeometry", x.root);
  return [{ name: "screen", bounds: { x: 0, y: 0, width, height }, scale: 1, transform: 0 }];
}

async function describe(x: XConnection, info: Buffer): Promise<Monitor> {
  const [name, rotation] = await Promise.all([
    x.ask("core", "GetAtomName", info.readUInt32LE(0)),
    info.readUInt16LE(6) > 0 ? unlessRefused(rotationOf(x, info.readUInt32LE(24))) : null,
  ]);
  return {
    name,
    bounds: {
      x: info.readInt16LE(8),
      y: info.readInt16LE(10),
      width: info.readUInt16LE(12),
      height: info.readUInt16LE(14),
    },
    scale: 1,
    transform: transformOf(rotation ?? 1),
  };
}

async function rotationOf(x: XConnection, output: number): Promise<number> {
  const { crtc } = await x.ask("randr", "GetOutputInfo", output, 0);
  return (await x.ask("randr", "GetCrtcInfo", crtc, 0)).rotation;
}

/** RandR has one bit for each quarter turn. A reflection in y is one in x and half a turn. */
export function transformOf(rotation: number): number {
  const turns = Math.log2(rotation & 0xf || 1) + (rotation & REFLECT_Y ? 2 : 0);
  return (turns % 4) + (!(rotation & REFLECT_X) === !(rotation & REFLECT_Y) ? 0 : 4);
}
