import { execa } from "execa";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { cached } from "../host/cached.js";
import { checkout, digest } from "../host/paths.js";
import { asRoot } from "../host/privileges.js";
import { say } from "../host/progress.js";
import { toolPath } from "../host/tools.js";
import { inside } from "../protocol.js";
import { guestFiles } from "./guest.js";

const env = { PATH: toolPath };

/** Every write is thrown away, so a journal would only cost time. The file is sparse. */
function format(folder: string, image: string, size: string): [string, ...string[]] {
  return ["mke2fs", "-q", "-F", "-t", "ext4", "-O", "^has_journal,^metadata_csum", "-d", folder, image, size];
}

async function withFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "truepoint-lab-"));
  try {
    await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function ensureSystemDisk(root: string): Promise<string> {
  return cached(`${basename(root)}-${digest(JSON.stringify(guestFiles))}.img`, async (image, cancelSignal) => {
    say("making the virtual machine's disk; this takes about half a minute, once");
    // Made here, the image belongs to this user although root fills it.
    await writeFile(image, "");
    const [file, ...args] = await asRoot("to read the root file system into a disk image", format(root, image, "8G"));
    await execa(file, args, { env, cancelSignal });
    await withFolder(async (cwd) => {
      const commands = [];
      for (const [path, text] of Object.entries(guestFiles)) {
        await writeFile(join(cwd, basename(path)), text, { mode: 0o644 });
        commands.push(`write ${basename(path)} ${path}`);
      }
      // debugfs ends with status 0 whatever happens, and prints only its version when all is well.
      const { stderr } = await execa("debugfs", ["-w", "-f", "-", image], { env, cwd, input: commands.join("\n") });
      if (stderr.includes("\n")) throw new Error(`debugfs could not add the lab's files to the disk:\n${stderr}`);
    });
  });
}

/** Makes a disk of a folder, beside it. */
export async function makeDisk(folder: string): Promise<string> {
  const image = `${folder}.img`;
  await rm(image, { force: true });
  const [file, ...args] = format(folder, image, "1G");
  await execa(file, args, { env });
  return image;
}

async function productionModules(): Promise<[path: string, version: string][]> {
  const { packages } = JSON.parse(await readFile(join(checkout, "package-lock.json"), "utf8")) as {
    packages: Record<string, { dev?: boolean; version: string }>;
  };
  return Object.entries(packages)
    .filter(([path, { dev }]) => path !== "" && !dev && existsSync(join(checkout, path)))
    .map(([path, { version }]) => [path, version]);
}

/** Node and the product's dependencies. A disk is many times quicker than a shared folder under emulation. */
export async function ensurePayloadDisk(): Promise<string> {
  const modules = await productionModules();
  return cached(`payload-${digest(JSON.stringify([process.version, modules]))}.img`, (image, cancelSignal) =>
    withFolder(async (folder) => {
      const staged = (path: string): string => join(folder, relative("/lab", path));
      await mkdir(staged(inside.bin));
      await mkdir(staged(inside.checkout));
      await copyFile(process.execPath, staged(`${inside.bin}/node`));
      const paths = modules.map(([path]) => path);
      await execa("cp", ["-RL", "--parents", ...paths, staged(inside.checkout)], { cwd: checkout, cancelSignal });
      await execa("chmod", ["-R", "a+rX", folder]);
      const [file, ...args] = format(folder, image, "1G");
      await execa(file, args, { env, cancelSignal });
    }),
  );
}
