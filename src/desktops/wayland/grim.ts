import { closeSync, readSync } from "node:fs";
import { execa, type Result, type ResultPromise } from "execa";
import { withDeadline } from "../../base/deadline.js";
import { TruepointError } from "../../contract/errors.js";
import type { Rect } from "../../geometry/spaces.js";
import { installAdvice } from "../../installer/program.js";
import { memoryFile, seek } from "../../transport/descriptor-socket.js";
import type { Pixels } from "../desktop.js";
import { unexpected } from "../ipc/replies.js";
import { grim } from "../programs.js";

const timeoutMs = 30_000;
/** The next grim starts once a picture has been encoded, and waits this long to be wanted. */
const encodedMs = 40;
const readyMs = 30_000;

type Options = { stdout: 1; reject: false };

/** A file, and the grim that is to write to it. That connects to the compositor only once it has been told a region. */
class GrimProcess {
  /** A pipe would hand over the megabytes in a hundred turns of the event loop. */
  readonly #file = memoryFile();
  #process: ResultPromise<Options> | null = null;
  /** A new buffer of this size costs a garbage collection. */
  #spare: WeakRef<Buffer> | null = null;

  constructor(private readonly env: Record<string, string>) {}

  ready(): ResultPromise<Options> {
    if (this.#process?.stdin?.writable) return this.#process;
    seek(this.#file, "start");
    // The types list only the lowest descriptors. A grim that waits ends with its input, so nothing need watch for signals.
    const options = { env: this.env, stdout: this.#file as 1, reject: false, cleanup: false } as const;
    return (this.#process = execa("grim", ["-t", "ppm", "-g", "-", "-"], options));
  }

  async capture({ x, y, width, height }: Rect<"layout">): Promise<Pixels> {
    const process = this.ready();
    process.stdin?.end(`${x},${y} ${width}x${height}\n`);
    requireSuccess(await withDeadline(process, timeoutMs, tooSlow));
    const size = seek(this.#file, "here");
    const spare = this.#spare?.deref();
    this.#spare = null;
    const bytes = spare?.length === size ? spare : Buffer.allocUnsafe(size);
    const recycle = (): void => void (this.#spare = new WeakRef(bytes));
    return { ...parsePpm(bytes.subarray(0, readSync(this.#file, bytes, 0, size, 0))), recycle };
  }

  close(): void {
    this.#process?.kill();
    closeSync(this.#file);
  }
}

/** Takes pictures. Starting grim and growing its file are a fifth of a picture's time, so both are kept ready for a while. */
export class Grim {
  #idle: GrimProcess | null = null;
  #timers: NodeJS.Timeout[] = [];

  constructor(private readonly env: Record<string, string>) {}

  async capture(region: Rect<"layout">): Promise<Pixels> {
    const worker = this.#take() ?? new GrimProcess(this.env);
    const pixels = await worker.capture(region).catch((error: unknown) => {
      worker.close();
      throw error;
    });
    this.close();
    this.#idle = worker;
    this.#timers = [setTimeout(() => void worker.ready(), encodedMs), setTimeout(() => this.close(), readyMs)];
    return pixels;
  }

  close(): void {
    this.#take()?.close();
  }

  #take(): GrimProcess | null {
    const worker = this.#idle;
    this.#idle = null;
    this.#timers.forEach(clearTimeout);
    return worker;
  }
}

function tooSlow(): TruepointError {
  return new TruepointError("timeout", `grim took no screenshot in ${timeoutMs / 1000} s.`, {
    fix: "Wake the monitors, and answer the compositor's permission prompt if it shows one.",
  });
}

function requireSuccess(result: Result<Options>): void {
  if (result.code === "ENOENT") {
    throw new TruepointError("unsupported", "Screenshots on this desktop need grim, which is not installed.", {
      fix: installAdvice(grim),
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
