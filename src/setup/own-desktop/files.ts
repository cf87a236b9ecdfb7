import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { linkAt } from "../../installer/files.js";

/** Makes a file with its folders, unless it is there. */
export function provide(path: string, text: string, mode = 0o600): void {
  if (prepare(path)) writeFileSync(path, text, { mode });
}

export function provideLink(path: string, target: string): void {
  if (prepare(path)) symlinkSync(target, path);
}

function prepare(path: string): boolean {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return !existsSync(path) && linkAt(path) === null;
}
