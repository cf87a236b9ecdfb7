import { unlessRefused, type XConnection } from "./connection.js";

const maxWords = 4096;
const STRING = 31;
const LOCAL_CLIENT_PID = 2;

async function property(x: XConnection, window: number, name: string): Promise<{ type: number; data: Buffer }> {
  return x.ask("core", "GetProperty", 0, window, await x.atom(name), 0, 0, maxWords);
}

/** Empty when the property is not set. */
export async function numbers(x: XConnection, window: number, name: string): Promise<number[]> {
  return wordsOf((await property(x, window, name)).data);
}

export function wordsOf(data: Buffer): number[] {
  return Array.from({ length: Math.floor(data.length / 4) }, (_, index) => data.readUInt32LE(index * 4));
}

export async function atomNames(x: XConnection, window: number, name: string): Promise<string[]> {
  const atoms = await numbers(x, window, name);
  const names = await Promise.all(atoms.map((atom) => unlessRefused(x.ask("core", "GetAtomName", atom))));
  return names.filter((each) => each !== null);
}

export async function texts(x: XConnection, window: number, name: string): Promise<string[]> {
  const { type, data } = await property(x, window, name);
  return data.length === 0
    ? []
    : data
        .toString(type === STRING ? "latin1" : "utf8")
        .replace(/\0$/, "")
        .split("\0");
}

/** The server's word comes first: a sandboxed app's own is its pid inside the sandbox. */
export async function pidOf(x: XConnection, window: number): Promise<number | null> {
  const ids = await unlessRefused(x.ask("res", "QueryClientIds", [{ client: window, mask: LOCAL_CLIENT_PID }]));
  return ids?.[0]?.value[0] || (await numbers(x, window, "_NET_WM_PID"))[0] || null;
}
