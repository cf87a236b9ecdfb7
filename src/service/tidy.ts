import koffi from "koffi";

/** Tidying also drops compiled code, which slows the next search by half. So only much growth is tidied soon. */
const soonMs = 2000;
const lateMs = 30_000;
/** More than one search of a few thousand nodes takes. */
const muchBytes = 80e6;

/** Hands memory back once the service is idle. V8 and malloc would keep what the largest search or picture took. */
export class Tidier {
  readonly #timers = [
    setTimeout(() => this.#large && void this.#tidy().catch(console.error), soonMs).unref(),
    setTimeout(() => void this.#tidy().catch(console.error), lateMs).unref(),
  ];
  #tidyBytes = process.memoryUsage.rss();

  constructor(private readonly isBusy: () => boolean) {}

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
    koffi.load(null).func("int malloc_trim(size_t)")(0);
    this.#tidyBytes = process.memoryUsage.rss();
  }
}
