import QuickLRU from "quick-lru";
import type { Accessibility } from "../accessibility/accessibility.js";
import type { Application } from "../accessibility/application.js";
import type { Progress } from "../base/progress.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import { surfaceAt, windowOf } from "../desktops/scene.js";
import type { Point } from "../geometry/spaces.js";
import type { TextReader } from "../imaging/text/reader.js";
import type { Apps } from "../policy/apps.js";
import type { DesktopFacts, Gate } from "../policy/gate.js";

export interface TargetingServices {
  readonly gate: Gate;
  readonly progress: Progress;
  readonly desktop: DesktopFacts;
  readonly apps: Apps;
  readonly accessibility: Accessibility;
  readonly textReader: TextReader;
  /** The id of each window's frame, by the window's id, for when a twin makes the evidence a tie. */
  readonly pairedFrames: QuickLRU<string, string>;
}

/** One look at the desktop. Whatever is read of the apps meanwhile is kept in a `Memo` with this as its owner. */
export class SceneCache {
  /** Whether a window was seen to have moved since. */
  outdated = false;
  #applications: Promise<Application[]> | undefined;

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
    return (this.#applications ??= this.services.accessibility.applications());
  }
}
