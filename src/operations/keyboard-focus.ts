import type { Toolkit } from "../accessibility/application.js";
import { isTimeout, type Peer } from "../accessibility/peer.js";
import { TruepointError } from "../contract/errors.js";
import type { ViewOptions } from "../contract/options.js";
import { untilAppIdle } from "../desktops/apps-idle.js";
import type { Surface } from "../desktops/desktop.js";
import { centre } from "../geometry/rect.js";
import type { Aim } from "../targeting/aim.js";
import { focusedWindow, focusIn } from "../targeting/focused.js";
import { requireNoPrompt, requirePermitted } from "../targeting/guard.js";
import type { Placed } from "../targeting/placed.js";
import { Sight } from "../targeting/sight.js";
import { type Context, look, unlockedScene } from "./context.js";

/** What had the keyboard when an act began. */
export class KeyboardFocus {
  readonly window: Surface | null;
  /** Null while the app is not known to accessibility. */
  #app: { peer: Peer; toolkit: Toolkit } | null = null;

  /** Focuses the window that the request names, if it names one. */
  static async take(first: Context, request: ViewOptions & { window?: string }): Promise<KeyboardFocus> {
    if (request.window === undefined) return new KeyboardFocus(first);
    const { services, sight } = first;
    const wanted = sight.windows.find(({ id }) => id === request.window);
    if (!wanted) {
      throw new TruepointError("no_match", `No window has the id ${JSON.stringify(request.window)}.`, {
        fix: "See `truepoint windows`.",
      });
    }
    requirePermitted(services.guard, wanted);
    if (focusedWindow(sight) === wanted) return new KeyboardFocus(first);
    await services.desktop.focus(wanted, centre(wanted.content), sight.scene);
    const focus = new KeyboardFocus(await look(services, request, sight.signal));
    if (focus.window?.id !== wanted.id) throw changed(`${nameOf(focus.context.sight)} has the keyboard`);
    await focus.idle();
    return focus;
  }

  private constructor(readonly context: Context) {
    const { grab } = context.sight.scene;
    this.window = focusedWindow(context.sight);
    requirePermitted(context.services.guard, grab === null ? this.window : { app: grab });
  }

  get toolkit(): Toolkit {
    return this.#app?.toolkit ?? "other";
  }

  /** Fails if the screen has locked or the keyboard has gone elsewhere. Gives a fresh look. */
  async require(): Promise<Sight> {
    const { services, sight: first } = this.context;
    first.signal.throwIfAborted();
    const sight = new Sight(services, await unlockedScene(services), first.signal);
    const same = sight.scene.grab === first.scene.grab && focusedWindow(sight)?.id === this.window?.id;
    if (!same) throw changed(`the keyboard has gone to ${nameOf(sight)}`);
    requireNoPrompt(services.guard, sight.scene);
    return sight;
  }

  /** The focused control. Null where accessibility does not show it. */
  async element(sight: Sight, search: boolean): Promise<Placed | null> {
    const window = focusedWindow(sight);
    try {
      const { frame, element } = window ? await focusIn(sight, window, search) : { frame: null, element: null };
      if (frame) this.#app = { peer: frame.node.peer, toolkit: frame.toolkit };
      return element;
    } catch (error) {
      if (error instanceof TruepointError) return null;
      throw error;
    }
  }

  aimAt(element: Placed | null): Aim {
    return { point: null, window: this.window, element, action: null, doubts: [], reachable: true, cover: null };
  }

  /** Resolves once the app has dealt with the keys so far, as far as that can be known. Fails if it is frozen. */
  async idle(mostMs = 500): Promise<void> {
    const { desktop } = this.context.services;
    await untilAppIdle(this.window?.pid ?? null, () => desktop.scene(), mostMs);
    await this.#app?.peer.roundTrip().catch((error: unknown) => {
      if (!isTimeout(error)) return;
      throw new TruepointError("timeout", `${this.window?.app} has stopped answering.`, {
        fix: "Wait for the app, and take a screenshot before going on.",
      });
    });
  }
}

function nameOf(sight: Sight): string {
  const window = focusedWindow(sight);
  return window ? `window ${window.id} (${window.app})` : (sight.scene.grab ?? "no window");
}

function changed(how: string): TruepointError {
  return new TruepointError("focus_changed", `The focus has changed: ${how}.`, {
    fix: "Take a screenshot, and put the focus back before going on.",
  });
}
