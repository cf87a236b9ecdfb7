import { readdirSync, readFileSync } from "node:fs";

/** Null for a file that is gone or not ours to read, which in /proc and runtime folders is an ordinary answer. */
export function readText(path: string): string | null {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return null;
  }
}

export function listFolder(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}

/** The end of a log, for an error. Null if it is empty or gone. */
export function lastLines(path: string): string | null {
  return readText(path)?.trimEnd().split("\n").slice(-5).join("\n") || null;
}
