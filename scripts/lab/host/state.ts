import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { cache, checkoutState } from "./paths.js";

export async function statePath(name: string): Promise<string> {
  await mkdir(cache, { recursive: true });
  await mkdir(checkoutState, { recursive: true, mode: 0o700 });
  return join(checkoutState, name);
}

/** Leaves an equal file alone, since another lab may be mounting it at this moment. */
export async function stateFile(name: string, text: string): Promise<string> {
  const path = await statePath(name);
  if ((await readFile(path, "utf8").catch(() => undefined)) === text) return path;
  const partial = `${path}.${randomUUID()}`;
  await writeFile(partial, text, { mode: 0o755 });
  await rename(partial, path);
  return path;
}
