import type { Accessibility } from "../accessibility/accessibility.js";
import type { Application } from "../accessibility/application.js";
import type { Guard } from "../contract/guard.js";
import type { Desktop, Scene, Surface } from "../desktops/desktop.js";
import { contains } from "../geometry/rect.js";
import type { Point } from "../geometry/spaces.js";
import type { Memory } from "./memory.js";

export interface Senses {
  readonly desktop: Desktop;
  readonly accessibility: Accessibility;
  readonly memory: Memory;
  /** Which apps the caller may touch. */
  readonly guard: Guard;
}

/** What one operation sees: a scene, and whatever was read or worked out while it was current. */
export class Sight {
  readonly takenAt = performance.now();
  /** Whether a window was seen to have moved since. */
  outdated = false;
  readonly #known = new Map<string, Promise<unknown>>();

  constructor(
    readonly senses: Senses,
    readonly scene: Scene,
    readonly signal: AbortSignal,
  ) {}

  /** Topmost first. */
  get windows(): Surface[] {
    return this.scene.surfaces.filter((surface) => surface.kind === "window");
  }

  surfaceAt(point: Point<"layout">): Surface | null {
    return this.scene.surfaces.find((surface) => surface.visible && contains(surface.bounds, point)) ?? null;
  }

  /** The window itself, or the one that a popup belongs to. */
  windowOf(surface: Surface): Surface | null {
    if (surface.kind !== "popup") return surface.kind === "window" ? surface : null;
    const parent = this.scene.surfaces.find(({ id }) => id === surface.parent);
    if (parent) return this.windowOf(parent);
    const family = this.windows.filter(({ pid, visible }) => visible && pid !== null && pid === surface.pid);
    return family.find(({ focused }) => focused) ?? family[0] ?? null;
  }

  applications(): Promise<Application[]> {
    return this.once("applications", () => this.senses.accessibility.applications());
  }

  /** The result of `once`, if something has asked for it. */
  ifKnown<T>(key: string): Promise<T> | null {
    return (this.#known.get(key) as Promise<T> | undefined) ?? null;
  }

  once<T>(key: string, work: () => Promise<T>): Promise<T> {
    if (!this.#known.has(key)) this.#known.set(key, work());
    return this.#known.get(key) as Promise<T>;
  }
}
