import { execa } from "execa";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { checkout, digest } from "./paths.js";

/** What a session runs of the checkout, besides `node_modules`. */
function parts(): string[] {
  return ["package.json", "dist", "hyprland", "omarchy-setup.sh", "test/witness"].filter((part) =>
    existsSync(join(checkout, part)),
  );
}

async function contents(path: string): Promise<string> {
  const names = await readdir(path).catch(() => undefined);
  if (!names) return readFile(path, "latin1").catch(() => "");
  return (await Promise.all(names.sort().map(async (name) => name + (await contents(join(path, name)))))).join("");
}

export async function revision(): Promise<string> {
  return digest((await Promise.all(parts().map((part) => contents(join(checkout, part))))).join(""));
}

export async function archive(): Promise<string> {
  return (
    await execa("tar", ["-czf", "-", ...parts()], { cwd: checkout, encoding: "base64", stripFinalNewline: false })
  ).stdout;
}
