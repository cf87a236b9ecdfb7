import { build } from "esbuild";
import { execa } from "execa";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { checkout } from "../lab/host/paths.js";
import { type App, inside, type Lab } from "../lab/index.js";
import type { Job, Trial } from "./protocol.js";

export const frontends = ["library", "mcp", "cli"] as const;
export type Name = (typeof frontends)[number] | "released" | "libatspi" | "xa11y" | "cua-driver";

export const releasedCommit = "e4a0880";
const folder = "out/benchmark";
export const releasedFolder = `${folder}/released`;
const peers = { "@crowecawcaw/xa11y": "0.15.4", "@trycua/cua-driver": "0.34.0" };
/** The lab has no network either. */
const env = {
  CUA_DRIVER_RS_ENABLE_WAYLAND: "1",
  CUA_TELEMETRY_ENABLED: "false",
  DO_NOT_TRACK: "1",
  PATH: `${inside.bin}:/usr/bin:${inside.checkout}/${folder}/wtype/usr/bin`,
};
const trialMs = 180_000;

export async function installContenders(): Promise<void> {
  const cwd = join(checkout, folder);
  await mkdir(cwd, { recursive: true });
  await writeFile(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies: peers }));
  await execa("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
  // cua-driver presses keys with wtype, which the lab does not have.
  if (!existsSync(join(cwd, "wtype")))
    await execa("sh", ["-c", "apt-get download wtype && dpkg-deb -x wtype_*.deb wtype && rm wtype_*.deb"], { cwd });
  await build({
    entryPoints: [join(checkout, "scripts/benchmark/inside/main.ts")],
    outfile: join(cwd, "main.mjs"),
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
}

/** It runs with the checkout's dependencies, which include all of its own. */
export async function buildReleased(): Promise<void> {
  const target = join(checkout, releasedFolder);
  if (existsSync(target)) return;
  const cwd = `${target}.partial`;
  await rm(cwd, { recursive: true, force: true });
  await mkdir(cwd);
  await execa("git", ["archive", releasedCommit], { cwd: checkout }).pipe("tar", ["-x"], { cwd });
  await execa("npm", ["run", "build:quick"], { cwd });
  await rename(cwd, target);
}

/** One tool in a process of its own, which stays warm between its trials. */
export class Contender {
  static async start(lab: Lab, name: Name): Promise<Contender> {
    const app = await (name === "libatspi"
      ? lab.start("python3", [`${inside.checkout}/scripts/benchmark/inside/libatspi.py`])
      : lab.start("node", [`${inside.checkout}/${folder}/main.mjs`, name], { env }));
    await app.waitForLine((line) => line === "{}");
    return new Contender(app);
  }

  private constructor(private readonly app: App) {}

  async run(job: Job): Promise<Trial> {
    const from = this.app.lines.length;
    await this.app.write(`${JSON.stringify(job)}\n`);
    const line = await this.app.waitForLine((each) => each.startsWith("{"), { from, timeoutMs: trialMs });
    return JSON.parse(line) as Trial;
  }

  stop(): Promise<void> {
    return this.app.stop();
  }
}
