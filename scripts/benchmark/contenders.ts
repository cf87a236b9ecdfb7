import { build } from "esbuild";
import { execa } from "execa";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { checkout } from "../lab/host/paths.js";
import { type App, inside, type Lab } from "../lab/index.js";
import type { Job, Trial } from "./protocol.js";

const folder = "out/benchmark";
const peers = { "@crowecawcaw/xa11y": "0.15.4", "@trycua/cua-driver": "0.34.0" };
/** The lab has no network either. */
const env = { CUA_DRIVER_RS_ENABLE_WAYLAND: "1", CUA_TELEMETRY_ENABLED: "false", DO_NOT_TRACK: "1" };
const trialMs = 180_000;

export type Name = "truepoint" | "libatspi" | "xa11y" | "cua-driver" | "floor";

export async function installContenders(): Promise<void> {
  const cwd = join(checkout, folder);
  await mkdir(cwd, { recursive: true });
  await writeFile(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies: peers }));
  await execa("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
  const entryPoints = [join(checkout, "scripts/benchmark/inside/main.ts")];
  await build({
    entryPoints,
    outfile: join(cwd, "main.mjs"),
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
}

/** One tool in a process of its own, which stays warm between its trials. */
export class Contender {
  static async start(lab: Lab, name: Name): Promise<Contender> {
    const app =
      name === "libatspi"
        ? lab.start("python3", [`${inside.checkout}/scripts/benchmark/inside/libatspi.py`])
        : lab.start("node", [`${inside.checkout}/${folder}/main.mjs`, name], { env });
    return new Contender(await app);
  }

  private constructor(private readonly app: App) {}

  async run(job: Job): Promise<Trial> {
    const from = this.app.lines.length;
    await this.app.write(`${JSON.stringify(job)}\n`);
    return JSON.parse(
      await this.app.waitForLine((line) => line.startsWith("{"), { from, timeoutMs: trialMs }),
    ) as Trial;
  }

  stop(): Promise<void> {
    return this.app.stop();
  }
}
