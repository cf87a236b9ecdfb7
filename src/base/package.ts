import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function rootAbove(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(join(folder, "package.json")) ? folder : rootAbove(folder);
}

/** The folder of truepoint's package.json. It is searched for, because the CLI's bundle puts this code at another depth. */
export const packageRoot = rootAbove(fileURLToPath(import.meta.url));

/** The path of a built file, such as a program that is started by name. */
export function builtFile(path: string): string {
  return join(packageRoot, "dist", path);
}
