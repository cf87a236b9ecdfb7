import type { Accessibility } from "../accessibility/accessibility.js";
import type { Application } from "../accessibility/application.js";
import type { Progress } from "../base/progress.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import { surfaceAt, windowOf } from "../desktops/scene.js";
import type { Point } from "../geometry/spaces.js";
import type { Apps } from "../policy/apps.js";
import type { DesktopFacts, Gate } from "../policy/gate.js";
import type { Memory } from "./memory.js";

export interface TargetingServices {
  readonly gate: Gate;
  readonly progress: Progress;
  readonly desktop: DesktopFacts;
  readonly apps: Apps;
  readonly accessibility: Accessibility;
  readonly memory: Memory;
}

/** What one operation sees: a scene, and whatever was read or worked out while it was current. */
export class SceneCache {
  /** Whether a window was seen to have moved since. */
  outdated = false;
  readonly #known = new Map<string, Promise<unknown>>();

  constructor(
    readonly services: TargetingServices,
    readonly scene: Scene,
  ) {}

  /** Topmost first. */
  get windows(): Surface[] {
    return this.scene.surfaces.filter((surface) => surface.kind === "window");
  }

  surfaceAt(point: Point<"layout">): Surface | null {
    return surfaceAt(this.scene, point);
  }

  /** The window itself, or the one that a popup belongs to. */
  windowOf(surface: Surface): Surface | null {
    return windowOf(this.scene, surface);
  }

  applications(): Promise<Application[]> {
    return this.once("applications", () => this.services.accessibility.applications());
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
