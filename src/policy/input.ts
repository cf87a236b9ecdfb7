import { isDeepStrictEqual } from "node:util";
import type { Progress } from "../base/progress.js";
import { TruepointError } from "../contract/errors.js";
import type { Button, Modifier } from "../contract/input.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import { focusedWindow, surfaceAt } from "../desktops/scene.js";
import type { Point, Rect } from "../geometry/spaces.js";
import { type InputChannel, pressing, releasing } from "../input/channel.js";
import type { Direction } from "../input/device.js";
import type { Pointer } from "../input/gestures.js";
import type { Layout, Stroke } from "../input/layout.js";
import { type Access, isPermitted } from "./access.js";
import { Outdated } from "./outdated.js";

/** What the pointer and the keyboard need of the gate. */
export interface Checkpoint {
  readonly access: Access;
  readonly progress: Progress;
  readonly blindToPopups: boolean;
  /** A new scene, if an act may be made in it at all. Nothing else is to be awaited before the sending. */
  admit(): Promise<Scene>;
  focus(window: Surface, point: Point<"layout">): Promise<void>;
}

/** The pointer, for one gesture that was aimed in `aimedIn`. A release always goes out. */
export class GatedPointer implements Pointer {
  #point: Point<"layout"> | null = null;
  #pressed = false;
  /** Another act may be holding a modifier that this one was refused. */
  readonly #modifiers = new Set<Modifier>();
  readonly #sendings: number;

  /** With `moveIsAct`, a move is what the caller asked for, and not only the way to it. */
  constructor(
    private readonly gate: Checkpoint,
    private readonly channel: InputChannel,
    private readonly aimedIn: Scene,
    private readonly moveIsAct: boolean,
  ) {
    this.#sendings = gate.progress.sendings;
  }

  get name(): string {
    return this.channel.name;
  }

  requireUp(button: Button): void {
    this.channel.requireUp(button);
  }

  async move(point: Point<"layout">, extent: Rect<"layout">, passing = false): Promise<void> {
    const scene = await this.gate.admit();
    try {
      this.#require(scene, point);
    } catch (error) {
      if (passing) return;
      throw error;
    }
    this.#point = point;
    const approach = this.#pressed || passing || this.channel.holdsButtons ? null : approachTo(scene, point);
    const move = async (): Promise<void> => {
      if (approach) await this.channel.move(approach, extent);
      await this.channel.move(point, extent);
    };
    if (this.moveIsAct) return this.gate.progress.send("a move of the pointer", move);
    this.gate.progress.log("moved the pointer");
    return move();
  }

  async button(button: Button, down: boolean): Promise<void> {
    const send = (): Promise<void> => this.channel.button(button, down);
    if (!down) return this.#pressed ? send() : undefined;
    // The clicks of a double click are one act, and a look between them could take too long for that.
    // A denied app's menu that the desktop does not list may lie over the point, until the app loses the focus.
    if (!this.#pressed) await this.#admit(this.gate.blindToPopups);
    this.gate.progress.check();
    this.#pressed = true;
    return this.gate.progress.send(`a press of the ${button} button`, send);
  }

  async modifier(modifier: Modifier, down: boolean): Promise<void> {
    if (!down) return this.#modifiers.delete(modifier) ? this.channel.modifier(modifier, false) : undefined;
    await this.#admit(true);
    this.#modifiers.add(modifier);
    return this.gate.progress.send(modifier, () => this.channel.modifier(modifier, true));
  }

  async primeWheel(): Promise<void> {
    await this.#admit(false);
    return this.channel.primeWheel();
  }

  async wheel(direction: Direction): Promise<void> {
    await this.#admit(false);
    return this.gate.progress.send("a notch of the wheel", () => this.channel.wheel(direction));
  }

  /** With `focusMatters`, a denied window must not have the focus either, and the one under the pointer is given it. */
  async #admit(focusMatters: boolean): Promise<void> {
    for (let refocused = false; ; refocused = true) {
      const scene = await this.gate.admit();
      const point = this.#point ?? scene.pointer;
      if (point) this.#require(scene, point);
      const focused = focusedWindow(scene);
      if (!focusMatters || !focused || isPermitted(focused)) return;
      const below = point && surfaceAt(scene, point);
      if (refocused || !point || below?.kind !== "window") return this.gate.access.require(focused);
      await this.gate.focus(below, point);
    }
  }

  #require(scene: Scene, point: Point<"layout">): void {
    this.gate.access.requireAt(scene, point);
    if (this.gate.progress.sendings > this.#sendings) return;
    const [before, now] = [this.aimedIn, scene].map((each) => {
      const surface = surfaceAt(each, point);
      return [each.grab, surface?.id, surface?.bounds, surface?.content];
    });
    if (!isDeepStrictEqual(before, now)) throw new Outdated("something else is at the point");
  }
}

/** The keyboard, for as long as it stays with what had it in `aimedIn`. A release always goes out. */
export class GatedKeyboard {
  /** With `onlyEscape`, nothing but Escape is sent, which may leave an overview or a menu that is off limits. */
  constructor(
    private readonly gate: Checkpoint,
    private readonly channel: InputChannel,
    private readonly aimedIn: Scene,
    private readonly onlyEscape: boolean,
  ) {}

  get name(): string {
    return this.channel.name;
  }

  get holdsKeys(): boolean {
    return this.channel.holdsKeys;
  }

  layout(): Promise<Layout> {
    return this.channel.layout();
  }

  /** Fails unless keys may be sent just now. */
  async require(): Promise<void> {
    const scene = await this.gate.admit();
    const [before, now] = [this.aimedIn, scene].map((each) => [each.grab, focusedWindow(each)?.id]);
    if (!isDeepStrictEqual(before, now)) throw focusChanged(scene);
    this.requirePermitted(scene);
  }

  requirePermitted(scene: Scene): void {
    if (scene.placeless && !this.onlyEscape) this.gate.access.requireKnownFocus(scene);
    const panel = scene.surfaces.find(({ kind, focused }) => focused && kind === "panel");
    if (scene.grab === null) this.gate.access.require(panel ?? focusedWindow(scene));
    if (!this.onlyEscape) this.gate.access.requireGrab(scene);
  }

  tap(codes: readonly number[]): Promise<void> {
    return this.#send(() => this.channel.tap(codes));
  }

  type(strokes: readonly Stroke[]): Promise<void> {
    return this.#send(() => this.channel.type(strokes));
  }

  /** `onPress` is called just before they go down, and is given what releases them. */
  press(
    codes: readonly number[],
    onPress: (release: (some: readonly number[]) => Promise<void>) => void,
  ): Promise<void> {
    return this.#send(() => {
      onPress((some) => this.channel.keys(releasing(some)));
      return this.channel.keys(pressing(codes));
    });
  }

  async #send(work: () => Promise<void>): Promise<void> {
    await this.require();
    await this.gate.progress.send("keys", work);
  }
}

export function focusChanged(scene: Scene): TruepointError {
  const window = focusedWindow(scene);
  const holder = window ? `window ${window.id} (${window.app})` : (scene.grab ?? "no window");
  return new TruepointError("focus_changed", `The focus has changed: the keyboard is with ${holder}.`, {
    fix: "Take a screenshot, and put the focus back before going on.",
  });
}

/**
 * A pointer that jumps onto an X11 window only enters it, and XWayland then presses where it last moved. So it first
 * goes to the next pixel, as a hand does.
 */
function approachTo(scene: Scene, point: Point<"layout">): Point<"layout"> | null {
  const surface = surfaceAt(scene, point);
  // The desktop may not list the focused window's menu.
  const owners = [surface, scene.surfaces.find(({ focused }) => focused)];
  if (!scene.placeless && !owners.some((each) => each?.protocol === "x11")) return null;
  const beside = [1, -1].map((step) => ({ ...point, x: point.x + step }));
  return beside.find((each) => surfaceAt(scene, each) === surface) ?? null;
}
