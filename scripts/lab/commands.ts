import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gallery } from "../../test/witness/gallery.js";
import { launchWitness } from "../../test/witness/launch.js";
import type { Spec, Toolkit } from "../../test/witness/spec.js";
import { bootLab } from "./boot.js";
import { remove } from "./host/cached.js";
import { attach, serve } from "./host/keep.js";
import { cache } from "./host/paths.js";
import { say } from "./host/progress.js";
import { startLab, type App, type DesktopName, type Lab } from "./index.js";
import { defaultSuite } from "./root/build.js";
import { suites } from "./root/packages.js";

function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => resolve());
  });
}

async function withLab(name: DesktopName, work: (lab: Lab) => Promise<void>): Promise<void> {
  const lab = await startLab(name);
  try {
    await work(lab);
  } finally {
    await lab.stop();
  }
}

async function follow(app: App): Promise<void> {
  for (const stream of ["stdout", "stderr"] as const) {
    process[stream].write(app[stream]);
    app.on(stream, (text: string) => process[stream].write(text));
  }
  process.stdin.setEncoding("utf8");
  process.stdin.on("data", (text: string) => void app.write(text).catch(() => {}));
  process.exitCode = await app.waitForExit(Infinity);
  process.stdin.destroy();
}

export async function up(name: DesktopName): Promise<void> {
  const suite = defaultSuite();
  const other = await attach(name, suite);
  other?.close();
  if (other) throw new Error(`${name} is up already for this checkout.`);
  const began = Date.now();
  const { lab, session } = await bootLab(name, { suite });
  try {
    const server = await serve(name, suite, session.link);
    say(`${name} is up after ${((Date.now() - began) / 1000).toFixed(1)} s (pid ${process.pid}); Ctrl-C ends it`);
    const failure = await Promise.race([interrupted(), session.ended]);
    server.close();
    if (failure) throw new Error(failure);
  } finally {
    await lab.stop();
  }
}

export function exec(name: DesktopName, command: string, args: string[]): Promise<void> {
  return withLab(name, async (lab) => {
    const app = await lab.start(command, args);
    process.stdin.on("end", () => void app.endInput().catch(() => {}));
    await follow(app);
  });
}

export function look(name: DesktopName, file: string): Promise<void> {
  return withLab(name, async (lab) => writeFile(file, await lab.look()));
}

export async function witness(name: DesktopName, toolkit: Toolkit, file?: string, xwayland?: boolean): Promise<void> {
  const spec = file ? (JSON.parse(await readFile(file, "utf8")) as Spec) : gallery;
  await withLab(name, async (lab) => follow((await launchWitness(lab, toolkit, spec, { xwayland })).app));
}

/** Removes only what the lab made, since the variable may name a folder that holds other things. */
export async function clean(): Promise<void> {
  const ours = new RegExp(`^(checkout|payload|(${suites.join("|")})-(full|demo))-[0-9a-f]{10}\\b`);
  for (const name of existsSync(cache) ? await readdir(cache) : []) {
    if (!ours.test(name)) continue;
    say(`removing ${join(cache, name)}`);
    await remove(join(cache, name));
  }
}
