import koffi from "koffi";

const idleMs = 2000;
const leastGrowth = 16e6;

/** Hands memory back once the service is idle. V8 and malloc would keep what the largest search or picture took. */
export class Tidier {
  readonly #timer = setTimeout(() => void this.#tidy().catch(console.error), idleMs).unref();
  #tidyBytes = process.memoryUsage.rss();

  constructor(private readonly isBusy: () => boolean) {}

  /** Called as each call ends. */
  later(): void {
    this.#timer.refresh();
  }

  async #tidy(): Promise<void> {
    if (this.isBusy() || process.memoryUsage.rss() < this.#tidyBytes + leastGrowth) return;
    // The session is within this process, and opens no port.
    const session = new (await import("node:inspector/promises")).Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage").finally(() => setImmediate(() => session.disconnect()));
    koffi.load(null).func("int malloc_trim(size_t)")(0);
    this.#tidyBytes = process.memoryUsage.rss();
  }
}
