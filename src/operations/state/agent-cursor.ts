import pLimit from "p-limit";
import type { Desktop, Ring, Scene } from "../../desktops/desktop.js";
import type { Point } from "../../geometry/spaces.js";

const lastsMs = 30_000;
/** Pictures come in runs, between which it would flicker. */
const returnMs = 250;

/** Shows the person where the last action was. It never delays or fails an act. */
export class AgentCursor {
  #wanted: { point: Point<"layout">; scene: Scene } | null = null;
  #drawn: object | null = null;
  #open = false;
  #captures = 0;
  readonly #queue = pLimit(1);
  #expiry: NodeJS.Timeout | undefined;
  #return: NodeJS.Timeout | undefined;

  constructor(
    private readonly ring: Ring | null,
    private readonly isOn: () => boolean,
  ) {}

  show(point: Point<"layout"> | null, scene: Scene): void {
    if (!point || !this.isOn()) return this.hide();
    this.#wanted = { point, scene };
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => void this.close(), lastsMs).unref();
    void this.#update();
  }

  hide(): void {
    this.#wanted = null;
    void this.#update();
  }

  /** The same desktop, whose pictures never have the cursor. */
  hiddenFrom(desktop: Desktop): Desktop {
    const capture: Desktop["capture"] = async (region, scene) => {
      this.#captures++;
      try {
        await this.#update();
        return await desktop.capture(region, scene);
      } finally {
        this.#captures--;
        clearTimeout(this.#return);
        this.#return = setTimeout(() => void this.#update(), returnMs).unref();
      }
    };
    return { ...desktop, capture };
  }

  close(): Promise<void> {
    this.#wanted = null;
    return this.#inTurn((ring) => this.#release(ring));
  }

  #update(): Promise<void> {
    return this.#inTurn(async (ring) => {
      const wanted = this.#captures === 0 ? this.#wanted : null;
      if (wanted === this.#drawn) return;
      this.#drawn = wanted;
      this.#open = true;
      await (wanted ? ring.show(wanted.point, wanted.scene) : ring.hide());
    });
  }

  async #release(ring: Ring): Promise<void> {
    if (!this.#open) return;
    this.#open = false;
    this.#drawn = null;
    await ring.close().catch(() => {});
  }

  #inTurn(work: (ring: Ring) => Promise<void>): Promise<void> {
    const { ring } = this;
    if (!ring) return Promise.resolve();
    return this.#queue(() =>
      work(ring).catch((error: unknown) => {
        console.error("The agent cursor failed:", error);
        return this.#release(ring);
      }),
    );
  }
}
