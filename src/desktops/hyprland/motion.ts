import { sameRect } from "../../geometry/rect.js";
import type { Scene } from "../desktop.js";
import type { Answers } from "./replies.js";

/** Each animation, and then those that it inherits its settings from. */
const lineages = {
  open: ["windowsIn", "windows", "global"],
  move: ["windowsMove", "windows", "global"],
  workspace: ["workspacesIn", "workspaces", "global"],
  special: ["specialWorkspaceIn", "specialWorkspace", "workspaces", "global"],
} as const;
type Animation = keyof typeof lineages;

const startedBy = new Map<string, Animation[]>([
  ["openwindow", ["open", "move"]],
  ["closewindow", ["move"]],
  ["movewindow", ["move"]],
  ["changefloatingmode", ["move"]],
  ["fullscreen", ["move"]],
  ["togglegroup", ["move"]],
  ["moveintogroup", ["move"]],
  ["moveoutofgroup", ["move"]],
  ["workspace", ["workspace"]],
  ["moveworkspace", ["workspace"]],
  ["activespecial", ["special"]],
]);

/** A spring runs until it settles, whatever its speed, and its constants are not told. */
const springMs = 1000;

export type Durations = Record<Animation, number>;

export function durationsOf([animations]: Answers["animations"]): Durations {
  const duration = (lineage: readonly string[]): number => {
    const [settings] = lineage.flatMap((name) =>
      animations.filter((each) => each.name === name && (each.overridden || name === "global")),
    );
    if (!settings?.enabled) return 0;
    // A speed is a duration in tenths of a second.
    return Math.max(settings.speed * 100, settings.bezier.startsWith("spring:") ? springMs : 0);
  };
  return {
    open: duration(lineages.open),
    move: duration(lineages.move),
    workspace: duration(lineages.workspace),
    special: duration(lineages.special),
  };
}

/** Hyprland reports where windows will end up, so whether they are there yet is judged by the clock. */
export class Motion {
  readonly #started = new Map<Animation, number>();
  #last: { scene: Scene; at: number } | undefined;

  onEvent(name: string, now: number): void {
    for (const animation of startedBy.get(name) ?? []) this.#started.set(animation, now);
  }

  mark(scene: Scene, durations: Durations, now: number): Scene {
    // No event tells of a move or a resize, but two scenes close together do.
    if (this.#last && now - this.#last.at < durations.move && anyMoved(this.#last.scene, scene)) {
      this.#started.set("move", now);
    }
    this.#last = { scene, at: now };
    if (![...this.#started].some(([animation, at]) => now - at < durations[animation])) return scene;
    const surfaces = scene.surfaces.map((each) => ({ ...each, moving: each.kind === "window" && each.visible }));
    return { ...scene, surfaces };
  }
}

function anyMoved(before: Scene, after: Scene): boolean {
  const places = new Map(before.surfaces.map((surface) => [surface.id, surface.content]));
  return after.surfaces.some(
    ({ id, kind, content }) => kind === "window" && !sameRect(places.get(id) ?? content, content),
  );
}
