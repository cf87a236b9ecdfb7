import koffi from "koffi";

/** Tidying also drops compiled code, which slows the next search by half. So a modest size is kept for longer. */
const stages = [
  { idleMs: 2000, keptBytes: 140e6 },
  { idleMs: 30_000, keptBytes: 0 },
];
const leastGrowth = 16e6;

/** Hands memory back once the service is idle. V8 and malloc would keep what the largest search or picture took. */
export class Tidier {
  readonly #timers = stages.map(({ idleMs, keptBytes }) =>
    setTimeout(() => void this.#tidy(keptBytes).catch(console.error), idleMs).unref(),
  );
  #tidyBytes = process.memoryUsage.rss();

  constructor(private readonly isBusy: () => boolean) {}

  /** Called as each call ends. */
  later(): void {
    for (const timer of this.#timers) timer.refresh();
  }

  async #tidy(keptBytes: number): Promise<void> {
    if (this.isBusy() || process.memoryUsage.rss() < Math.max(keptBytes, this.#tidyBytes + leastGrowth)) return;
    // The session is within this process, and opens no port.
    const session = new (await import("node:inspector/promises")).Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage").finally(() => setImmediate(() => session.disconnect()));
    koffi.load(null).func("int malloc_trim(size_t)")(0);
    this.#tidyBytes = process.memoryUsage.rss();
  }
}
