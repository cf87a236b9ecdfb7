import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

const block = 1000;

/** Numbers that no earlier service of this desktop gave out. They are reserved in blocks, to spare a write for each. */
export function refCounter(path: string): () => number {
  let last = existsSync(path) ? Number(readFileSync(path, "utf8")) : 0;
  let reserved = last;
  return () => {
    if (last === reserved) {
      writeFileSync(`${path}.new`, String(reserved + block));
      renameSync(`${path}.new`, path);
      reserved += block;
    }
    return ++last;
  };
}
