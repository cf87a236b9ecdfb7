import { execa } from "execa";
import { TruepointError } from "../contract/errors.js";
import type { Rect } from "../geometry/spaces.js";
import type { Pixels } from "./desktop.js";
import { unexpected } from "./replies.js";

const timeoutMs = 30_000;

export async function captureWithGrim(region: Rect<"layout">, env: Record<string, string>): Promise<Pixels> {
  const geometry = `${region.x},${region.y} ${region.width}x${region.height}`;
  const result = await execa("grim", ["-t", "ppm", "-g", geometry, "-"], {
    env,
    encoding: "buffer",
    stdin: "ignore",
    stripFinalNewline: false,
    maxBuffer: 2 ** 30,
    timeout: timeoutMs,
    reject: false,
  });
  if (result.code === "ENOENT") {
    throw new TruepointError("unsupported", "Screenshots on this desktop need grim, which is not installed.", {
      fix: "Install it: `sudo pacman -S grim`, `sudo apt install grim` or `sudo dnf install grim`.",
    });
  }
  if (result.timedOut) {
    throw new TruepointError("timeout", `grim took no screenshot in ${timeoutMs / 1000} s.`, {
      fix: "Wake the monitors, and answer the compositor's permission prompt if it shows one.",
    });
  }
  if (result.failed) {
    const said = Buffer.from(result.stderr ?? [])
      .toString()
      .trim();
    throw new TruepointError("platform", `grim failed: ${said || result.shortMessage}`, {
      fix: "Check that a monitor is on, and that `grim /dev/null` works in this session.",
    });
  }
  return parsePpm(Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.byteLength));
}

export function parsePpm(file: Buffer): Pixels {
  const header = /^P6\s(\d+)\s(\d+)\s255\s/.exec(file.toString("latin1", 0, 32));
  const [width, height] = [Number(header?.[1]), Number(header?.[2])];
  const data = file.subarray(header?.[0].length);
  if (data.length !== width * height * 3) throw unexpected("grim", `${file.length} bytes that are not a whole picture`);
  return { width, height, channels: 3, data };
}
