/** What a command line left down comes up by itself after this long. */
const unownedMs = 30_000;

interface Hold {
  readonly owner: object | null;
  readonly release: () => Promise<void>;
  readonly timer: NodeJS.Timeout | undefined;
}

/** The buttons and keys that acts have left down, by name. */
export class HeldInput {
  readonly #holds = new Map<string, Hold>();

  constructor(private readonly limitMs: number = unownedMs) {}

  get any(): boolean {
    return this.#holds.size > 0;
  }

  has(name: string): boolean {
    return this.#holds.has(name);
  }

  /** `owner` is the connection with whose end it comes up. Without one, time releases it. */
  keep(name: string, owner: object | null, release: () => Promise<void>): void {
    const timer = owner ? undefined : setTimeout(() => void this.release(name).catch(console.error), this.limitMs);
    this.#holds.set(name, { owner, release, timer });
  }

  /** False if it was not down. */
  async release(name: string): Promise<boolean> {
    const hold = this.#holds.get(name);
    this.#holds.delete(name);
    clearTimeout(hold?.timer);
    await hold?.release();
    return hold !== undefined;
  }

  /** The latest first. One that fails keeps no other down. False if nothing was down. */
  async releaseAll(owner?: object | null): Promise<boolean> {
    const own = [...this.#holds].filter(([, hold]) => !owner || hold.owner === owner);
    for (const [name] of own.toReversed()) await this.release(name).catch(console.error);
    return own.length > 0;
  }
}
