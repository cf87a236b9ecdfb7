import { listFolder, readText } from "../../base/files.js";

const socketFolder = "/tmp/.X11-unix";

/** Null for a display on another machine, such as one forwarded by ssh. */
export function displayNumber(display: string): number | null {
  const number = /^(?:unix)?:(\d+)(?:\.\d+)?$/.exec(display)?.[1];
  return number === undefined ? null : Number(number);
}

export function displaySocket(number: number): string {
  return `${socketFolder}/X${number}`;
}

export function displayLock(number: number): string {
  return `/tmp/.X${number}-lock`;
}

export function pidOfDisplay(number: number): number | null {
  return Number.parseInt(readText(displayLock(number)) ?? "") || null;
}

/** The display of a compositor's XWayland, which need not be running yet. Mutter keeps a second, higher one for itself. */
export function xwaylandDisplay(compositor: number): string | null {
  const numbers = displayNumbers().filter((number) => pidOfDisplay(number) === compositor);
  return numbers.length > 0 ? `:${Math.min(...numbers)}` : null;
}

export function displayNumbers(): number[] {
  return listFolder(socketFolder).flatMap((name) => (/^X\d+$/.test(name) ? [Number(name.slice(1))] : []));
}
