import { execa } from "execa";
import { closeSync, fstatSync, readSync } from "node:fs";
import { TruepointError } from "../contract/errors.js";
import type { Rect } from "../geometry/spaces.js";
import { memoryFile } from "../transport/wayland-socket.js";
import type { Pixels } from "./desktop.js";
import { unexpected } from "./replies.js";

const timeoutMs = 30_000;

/** A new buffer of this size costs a garbage collection. */
let spare: WeakRef<Buffer> | null = null;

function bufferOf(size: number): Buffer {
  const bytes = spare?.deref();
  spare = null;
  return bytes?.length === size ? bytes : Buffer.allocUnsafe(size);
}

export async function captureWithGrim(region: Rect<"layout">, env: Record<string, string>): Promise<Pixels> {
  // A pipe would hand over the megabytes in a hundred turns of the event loop.
  const file = memoryFile();
  try {
    await runGrim(region, env, file);
    const bytes = bufferOf(fstatSync(file).size);
    const recycle = (): void => void (spare = new WeakRef(bytes));
    return { ...parsePpm(bytes.subarray(0, readSync(file, bytes, 0, bytes.length, 0))), recycle };
  } finally {
    closeSync(file);
  }
}

async function runGrim(region: Rect<"layout">, env: Record<string, string>, output: number): Promise<void> {
  const geometry = `${region.x},${region.y} ${region.width}x${region.height}`;
  const result = await execa("grim", ["-t", "ppm", "-g", geometry, "-"], {
    env,
    stdin: "ignore",
    // Its types list only the lowest descriptors.
    stdout: output as 1,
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
    throw new TruepointError("platform", `grim failed: ${result.stderr?.trim() || result.shortMessage}`, {
      fix: "Check that a monitor is on, and that `grim /dev/null` works in this session.",
    });
  }
}

export function parsePpm(file: Buffer): Pixels {
  const header = /^P6\s(\d+)\s(\d+)\s255\s/.exec(file.toString("latin1", 0, 32));
  const [width, height] = [Number(header?.[1]), Number(header?.[2])];
  const data = file.subarray(header?.[0].length);
  if (data.length !== width * height * 3) throw unexpected("grim", `${file.length} bytes that are not a whole picture`);
  return { width, height, channels: 3, data };
}
