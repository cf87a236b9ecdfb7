import { EventEmitter, once } from "node:events";
import type { AccessibilityEvent } from "../accessibility/events.js";
import { publicStates } from "../accessibility/states.js";
import { TruepointError } from "../contract/errors.js";
import type { Evidence } from "../contract/results.js";
import type { Desktop, Scene } from "../desktops/desktop.js";
import type { Aim } from "../targeting/aim.js";
import { Placed } from "../targeting/placed.js";
import { valueOf } from "./describe.js";

interface Condition {
  readonly states: string[];
  readonly value: string;
}

/** Null when it has gone. */
async function conditionOf({ frame, placer, parent, node, space, extents }: Placed): Promise<Condition | null> {
  const fresh = new Placed(frame, placer, parent, node.again(), space, extents);
  const [role, states, name, { value }] = await Promise.all([
    fresh.node.role(),
    fresh.node.states(),
    fresh.node.name(),
    valueOf(fresh),
  ]);
  if (states.has("defunct") || !states.has("visible")) return null;
  const lasting = publicStates(states, role).filter((state) => state !== "focused");
  return { states: lasting, value: JSON.stringify([name, value]) };
}

function changes(before: Condition | null, after: Condition | null): Evidence[] {
  if (!before) return [];
  if (!after) return [{ kind: "existence", detail: "the control has gone" }];
  const only = (a: Condition, b: Condition): string[] => a.states.filter((state) => !b.states.includes(state));
  const gained = only(after, before).map((state) => `it is now ${state}`);
  const details = gained.length > 0 ? gained : only(before, after).map((state) => `it is no longer ${state}`);
  const evidence = details.map((detail): Evidence => ({ kind: "state", detail }));
  return before.value === after.value
    ? evidence
    : [...evidence, { kind: "value", detail: "its value or name changed" }];
}

function windowChanges(before: Scene, after: Scene, pid: number | null): Evidence[] {
  const only = (a: Scene, b: Scene, verb: string): Evidence[] =>
    a.surfaces
      .filter((surface) => surface.kind === "window" && pid !== null && surface.pid === pid)
      .filter((window) => !b.surfaces.some(({ id }) => id === window.id))
      .map(({ id }) => ({ kind: "window", detail: `window ${id} ${verb}` }));
  return [...only(after, before, "opened"), ...only(before, after, "closed")];
}

/** Looks for what an act changed: its target, the focus within its app, or that app's windows. Nothing else counts. */
export class Watch {
  readonly #stirs = new EventEmitter<{ stir: [] }>();
  #stirred = false;
  #focusMoved = false;
  #before: Condition | null = null;

  /** `scene` is from after the window was focused. Focus counts only if the window had it already. */
  constructor(
    private readonly desktop: Desktop,
    private readonly scene: Scene,
    private readonly aim: Aim,
  ) {}

  /** Sends the act between a baseline and the wait for evidence, which lasts `settleMs` at most. */
  async around(send: () => Promise<void>, settleMs: number): Promise<Evidence[]> {
    const { element } = this.aim;
    this.#before = element && (await conditionOf(element).catch(unseen(null)));
    const wasFocused = element && (await element.node.states()).has("focused");
    const listener = ({ detail, on, path }: AccessibilityEvent): void => {
      const stayed = wasFocused && path === element.node.path;
      if (detail === "focused" && on && this.aim.window?.focused && !stayed) this.#focusMoved = true;
      this.#stirred = true;
      this.#stirs.emit("stir");
    };
    element?.node.peer.on("event", listener);
    try {
      await send();
      return await this.#evidence(AbortSignal.timeout(settleMs));
    } finally {
      element?.node.peer.off("event", listener);
    }
  }

  async #evidence(settled: AbortSignal): Promise<Evidence[]> {
    for (;;) {
      if (!this.#stirred) await once(this.#stirs, "stir", { signal: settled }).catch(() => {});
      this.#stirred = false;
      const last = settled.aborted;
      const evidence = await this.#compare();
      if (last || evidence.length > 0) return evidence;
    }
  }

  async #compare(): Promise<Evidence[]> {
    const { element, window } = this.aim;
    const [condition, scene] = await Promise.all([
      element && conditionOf(element).catch(unseen(this.#before)),
      this.desktop.scene().catch(unseen(this.scene)),
    ]);
    const focus: Evidence[] = this.#focusMoved ? [{ kind: "focus", detail: "the focus moved within the app" }] : [];
    return [...changes(this.#before, condition), ...windowChanges(this.scene, scene, window?.pid ?? null), ...focus];
  }
}

/** An act that was sent does not fail because its effect cannot be read. */
function unseen<T>(unchanged: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof TruepointError) return unchanged;
    throw error;
  };
}
