import koffi from "koffi";

/** Tidying also drops compiled code, which slows the next search by half. So only much growth is tidied soon. */
const soonMs = 2000;
const lateMs = 30_000;
/** More than one search of a few thousand nodes takes. */
const muchBytes = 80e6;

const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;

/** Does nothing with another C library, which has no such function. */
function callGlibc(signature: string, ...args: number[]): void {
  try {
    koffi.load(null).func(signature)(...args);
  } catch {
    // Memory is then handed back as that library sees fit.
  }
}

/** Hands memory back once the service is idle. V8 and malloc would keep what the largest search or picture took. */
export class Tidier {
  readonly #timers = [
    setTimeout(() => this.#large && void this.#tidy().catch(console.error), soonMs).unref(),
    setTimeout(() => void this.#tidy().catch(console.error), lateMs).unref(),
  ];
  #tidyBytes = process.memoryUsage.rss();

  constructor(private readonly isBusy: () => boolean) {
    // Left to itself, glibc keeps up to 64 MB free at the end of each thread's heap, where `malloc_trim` does not look.
    callGlibc("int mallopt(int, int)", M_TRIM_THRESHOLD, 2e6);
    // That also stops it from raising this limit, above which every buffer costs fresh pages.
    callGlibc("int mallopt(int, int)", M_MMAP_THRESHOLD, 16e6);
  }

  /** Called as each call ends. */
  later(): void {
    for (const timer of this.#timers) timer.refresh();
  }

  get #large(): boolean {
    return process.memoryUsage.rss() > this.#tidyBytes + muchBytes;
  }

  async #tidy(): Promise<void> {
    if (this.isBusy()) return;
    // The session is within this process, and opens no port.
    const session = new (await import("node:inspector/promises")).Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage").finally(() => setImmediate(() => session.disconnect()));
    callGlibc("int malloc_trim(size_t)", 0);
    this.#tidyBytes = process.memoryUsage.rss();
  }
}
