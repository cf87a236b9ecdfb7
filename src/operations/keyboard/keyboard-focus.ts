import { isTimeout, type Peer } from "../../accessibility/peer.js";
import { TruepointError } from "../../contract/errors.js";
import type { Surface } from "../../desktops/desktop.js";
import { focusedWindow } from "../../desktops/scene.js";
import { centre } from "../../geometry/rect.js";
import { focusChanged, type GatedKeyboard } from "../../policy/input.js";
import type { SceneCache } from "../../targeting/scene-cache.js";
import type { Element } from "../../targeting/tree/element.js";
import { focusIn } from "../../targeting/tree/focused.js";
import { type Context, refreshContext } from "../context.js";

/** How long an app is given to deal with the keys so far. */
const idleMs = 500;

/** What had the keyboard when an act began. */
export class KeyboardFocus {
  readonly window: Surface | null;
  /** Null while the app is not known to accessibility. */
  #peer: Peer | null = null;

  /** Focuses the window that the request names, if it names one. */
  static async take(first: Context, { window: id }: { window?: string }, onlyEscape = false): Promise<KeyboardFocus> {
    const { services, cache } = first;
    const wanted = id === undefined ? null : cache.windows.find((window) => window.id === id);
    if (wanted === undefined) {
      throw new TruepointError("no_match", `No window has the id ${JSON.stringify(id)}.`, {
        fix: "See `truepoint windows`.",
      });
    }
    const moves = wanted !== null && focusedWindow(cache.scene) !== wanted;
    if (moves) await services.gate.focus(wanted, centre(wanted.content));
    const context = moves ? await refreshContext(first) : first;
    const { scene } = context.cache;
    if (wanted && focusedWindow(scene)?.id !== wanted.id) throw focusChanged(scene);
    const focus = new KeyboardFocus(context, await services.gate.keyboard(scene, { onlyEscape }));
    focus.keyboard.requirePermitted(scene);
    if (moves) await focus.idle();
    return focus;
  }

  private constructor(
    readonly context: Context,
    readonly keyboard: GatedKeyboard,
  ) {
    this.window = focusedWindow(context.cache.scene);
  }

  /** The focused control. Null where accessibility does not show it. With `search`, the whole tree may be read for it. */
  async element(cache: SceneCache, search: boolean): Promise<Element | null> {
    const window = focusedWindow(cache.scene);
    if (!window || window.id !== this.window?.id) return null;
    try {
      const { frame, element } = await focusIn(cache, window, search);
      this.#peer = frame?.node.peer ?? this.#peer;
      return element;
    } catch (error) {
      cache.services.progress.check();
      if (error instanceof TruepointError) return null;
      throw error;
    }
  }

  /** Whether `element` has found its window's tree. */
  get isAccessible(): boolean {
    return this.#peer !== null;
  }

  /** Resolves once the app has dealt with the keys so far, as far as that can be known. Fails if it is frozen. */
  async idle(): Promise<void> {
    await this.context.services.idleness.until([this.window], idleMs);
    await this.#peer?.roundTrip().catch((error: unknown) => {
      if (!isTimeout(error)) return;
      throw new TruepointError("timeout", `${this.window?.app} has stopped answering.`, {
        fix: "Wait for the app, and take a screenshot before going on.",
      });
    });
  }
}
