import { readFileSync } from "node:fs";
import { homedir, hostname } from "node:os";
import { join } from "node:path";

/** Bytes as Latin-1 text, which is how the `x11` package takes them. */
export interface Cookie {
  readonly name: string;
  readonly data: string;
}

const FAMILY_LOCAL = 256;
const FAMILY_WILD = 65535;
const none: Cookie = { name: "", data: "" };

/** The package would read this process's XAUTHORITY, which need not be the desktop's. */
export function readCookie(env: Record<string, string>, display: number): Cookie {
  try {
    return findCookie(readFileSync(env.XAUTHORITY ?? join(homedir(), ".Xauthority")), hostname(), display);
  } catch {
    // Many servers let their own user in without one.
    return none;
  }
}

export function findCookie(file: Buffer, host: string, display: number): Cookie {
  let offset = 0;
  const short = (): number => file.readUInt16BE((offset += 2) - 2);
  const text = (): string => {
    const length = short();
    return file.toString("latin1", offset, (offset += length));
  };
  while (offset < file.length) {
    const [family, address, number, name, data] = [short(), text(), text(), text(), text()];
    const here = family === FAMILY_WILD || (family === FAMILY_LOCAL && address === host);
    if (here && (number === "" || number === String(display)) && name === "MIT-MAGIC-COOKIE-1") return { name, data };
  }
  return none;
}
