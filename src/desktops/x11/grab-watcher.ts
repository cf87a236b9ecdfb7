import { pollUntil } from "../../base/time.js";
import type { KeyChange } from "../../input/device.js";
import { unlessRefused, type XConnection } from "./connection.js";
import { eventMasks, type XEvent } from "./events.js";
import { numbers, pidOf } from "./properties.js";

const CURRENT_TIME = 0;
const ASYNC = 1;
const ALREADY_GRABBED = 1;
const modes = { grab: 1, ungrab: 2 };
const details = { inferior: 2, pointer: 5 };
/** How long a window manager may keep the keyboard after the release of one of its shortcuts. */
const shortcutMs = 100;

export interface KeyboardGrab {
  /**
   * The process whose window gets the keys. `focused`: that window lies within the one that has the focus. Null: it is
   * the root window, which any client may name, or the grab is older than the service.
   */
  readonly holder: number | "focused" | null;
  /** It began with a key that truepoint still holds down, as a window manager's shortcut does. */
  readonly byHeldKey: boolean;
}

/**
 * Tells whether another client has grabbed the keyboard, and for which window. No request names that window, but a
 * grab sends focus events as if the focus had moved to it. So every top-level window is watched from its creation.
 */
export class GrabWatcher {
  #probe = 0;
  #window: number | "focused" | null = "focused";
  #byOwnKey = false;
  #sending = false;
  readonly #keysDown = new Set<number>();
  /** Windows so new that their focus events may not reach us yet. */
  readonly #unwatched = new Set<number>();

  static async start(x: XConnection): Promise<GrabWatcher> {
    const watcher = new GrabWatcher(x);
    watcher.#probe = await x.createHiddenWindow(0);
    x.onEvent((event) => watcher.#onEvent(event));
    const eventMask = eventMasks.substructureNotify | eventMasks.focusChange;
    await x.tell("core", "ChangeWindowAttributes", x.root, { eventMask });
    const [{ children }, clients] = await Promise.all([
      x.ask("core", "QueryTree", x.root),
      numbers(x, x.root, "_NET_CLIENT_LIST"),
    ]);
    await Promise.all([...children, ...clients].map((window) => watcher.#watch(window)));
    if (await watcher.#grabbed()) watcher.#window = null;
    return watcher;
  }

  private constructor(private readonly x: XConnection) {}

  async current(): Promise<KeyboardGrab | null> {
    if (!(await this.#grabbed())) return null;
    const holding = this.#keysDown.size > 0;
    if (this.#byOwnKey && !holding && (await pollUntil(async () => !(await this.#grabbed()), shortcutMs))) return null;
    if (!holding) this.#byOwnKey = false;
    const [window, byHeldKey] = [this.#window, this.#byOwnKey];
    if (typeof window !== "number") return { holder: window, byHeldKey };
    return { holder: window === this.x.root ? null : await unlessRefused(pidOf(this.x, window)), byHeldKey };
  }

  /** Runs `send`, which sends `changes`, so that a grab that these keys set off is known as such. */
  async whileSending(changes: readonly KeyChange[], send: () => Promise<unknown>): Promise<void> {
    for (const [code, down] of changes) this.#keysDown[down ? "add" : "delete"](code);
    this.#sending = true;
    await send().finally(() => (this.#sending = false));
  }

  /** The server looks for another client's grab before it refuses an unmapped window, so this never takes the keyboard. */
  async #grabbed(): Promise<boolean> {
    return (await this.x.ask("core", "GrabKeyboard", this.#probe, 0, CURRENT_TIME, ASYNC, ASYNC)) === ALREADY_GRABBED;
  }

  async #watch(window: number): Promise<void> {
    this.#unwatched.add(window);
    await this.x.tell("core", "ChangeWindowAttributes", window, { eventMask: eventMasks.focusChange });
    this.#unwatched.delete(window);
  }

  #onEvent(event: XEvent): void {
    // It fails only with the connection, which every other request reports.
    if (event.name === "CreateNotify") this.#watch(event.wid).catch(() => {});
    if ((event.name !== "FocusIn" && event.name !== "FocusOut") || event.detail === details.pointer) return;
    if (event.mode === modes.ungrab) {
      // A grab that moves no focus out of a top-level window sends us no event.
      this.#window = "focused";
      this.#byOwnKey = false;
    } else if (event.mode === modes.grab) {
      // The last event is the nearest to the grab's window. If that is a FocusOut, it is a child or a brand-new window.
      const within = event.name === "FocusIn" || (event.detail === details.inferior && event.wid !== this.x.root);
      this.#window = within ? event.wid : ([...this.#unwatched].at(-1) ?? null);
      this.#byOwnKey = this.#sending || this.#keysDown.size > 0;
    }
  }
}
