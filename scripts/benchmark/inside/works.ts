import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { inside } from "../../lab/protocol.js";
import type { Buttons, Job } from "../protocol.js";

export type Works = { [Work in Job["work"]]?: (job: Job & { work: Work }) => unknown };

const picture = { path: "/tmp/benchmark.jpg", width: 1280, height: 720 };
const node = (...args: string[]): number | null => spawnSync(process.execPath, args).status;

export async function truepoint(): Promise<Works> {
  const { connect } = (await import(`${inside.checkout}/dist/index.js`)) as typeof import("../../../src/index.js");
  const [desktop, camera] = await Promise.all([connect(), connect({ fit: `${picture.width}x${picture.height}` })]);
  return {
    async buttons({ pid }): Promise<Buttons> {
      const { elements } = await desktop.find("button", { pid, limit: 10_000 });
      return { buttons: elements.map(({ name, bounds }) => [name, bounds?.width ?? null]) };
    },
    at: async ({ x, y }) => (await desktop.at(`${x},${y}`)).element?.name,
    click: async ({ x, y }) => (await desktop.click(`${x},${y}`)).route,
    screenshot: async () => (await camera.screenshot(picture.path)).path,
    command: () => node(`${inside.checkout}/dist/frontends/cli/main.js`, "windows"),
  };
}

/** The least that Node needs to start, and to take the same picture. */
export async function floor(): Promise<Works> {
  const { default: sharp } = await import("sharp");
  return {
    async screenshot() {
      const { stdout } = await promisify(execFile)("grim", ["-t", "ppm", "-"], {
        encoding: "buffer",
        maxBuffer: 2 ** 26,
      });
      const [width = 0, height = 0] = stdout.toString("latin1", 3, 20).split(/\s/).map(Number);
      const pixels = sharp(stdout.subarray(-width * height * 3), { raw: { width, height, channels: 3 } });
      await pixels.resize(picture.width, picture.height).jpeg({ quality: 88 }).toFile(picture.path);
      return picture.path;
    },
    command: () => node("-e", "0"),
  };
}
