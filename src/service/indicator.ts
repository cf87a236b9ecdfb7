import type { Desktop } from "../desktops/desktop.js";

/** Longer than a key may be held, so that it is there for the whole of any act. */
const lastsMs = 6 * 60_000;

/** The desktop's own stop button, which shows from an act until some time after the last. */
export class Indicator {
  #shown: AbortController | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly desktop: Desktop,
    private readonly pause: () => Promise<void>,
  ) {}

  show(): void {
    if (!this.desktop.stopButton) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.hide(), lastsMs).unref();
    if (this.#shown) return;
    const shown = (this.#shown = new AbortController());
    const gone = (): void => void (this.#shown === shown && (this.#shown = null));
    // It also goes when the screen locks, and the next act brings it back.
    this.desktop.stopButton(shown.signal).then(this.pause, gone).catch(console.error);
  }

  hide(): void {
    this.#shown?.abort();
    this.#shown = null;
  }
}
