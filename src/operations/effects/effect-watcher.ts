import { EventEmitter } from "node:events";
import { changeLogOf } from "../../accessibility/change-log.js";
import type { AccessibilityEvent } from "../../accessibility/events.js";
import { rhythmOf } from "../../accessibility/rhythm.js";
import { publicRole } from "../../accessibility/roles.js";
import { publicStates } from "../../accessibility/states.js";
import { TruepointError } from "../../contract/errors.js";
import type { Evidence } from "../../contract/results/acts.js";
import { controlRoles, rowRoles } from "../../contract/roles.js";
import { idleCheckMs } from "../../desktops/apps/idle.js";
import type { Aim } from "../../targeting/routing/aim.js";
import { Element } from "../../targeting/tree/element.js";
import { withinFrame } from "../../targeting/tree/event-timing.js";
import { isRedrawn } from "../../targeting/tree/redrawn.js";
import type { Context } from "../context.js";
import { valueOf } from "../targets/describe.js";
import { watchSilentTexts } from "./silent-texts.js";

/** How long a step waits for an app that is at work. The wait for the act's changes goes on from there. */
const busyMs = 100;

interface Condition {
  readonly states: string[];
  readonly value: string;
}

/** Null when it has gone. */
async function conditionOf(element: Element): Promise<Condition | null> {
  const fresh = element.fresh();
  const [role, states, name, { value }] = await Promise.all([
    fresh.node.role(),
    fresh.node.states(),
    fresh.node.name(),
    valueOf(fresh),
  ]);
  if (states.has("defunct") || !states.has("visible")) return null;
  const own = publicRole(role);
  // A menu's highlight follows the pointer.
  const passing = own.startsWith("menu") ? ["focused", "selected"] : ["focused"];
  const lasting = publicStates(states, role).filter((state) => !passing.includes(state));
  // A label or a progress bar may change by itself, as a clock does.
  const rhythm = rhythmOf(fresh.node.peer);
  const ticks = (["name", "text", "value"] as const).some((facet) => rhythm.isRestless(fresh.node.path, facet));
  return {
    states: lasting,
    value: (controlRoles.has(own) || rowRoles.has(own)) && !ticks ? JSON.stringify([name, value]) : "",
  };
}

function changes(before: Condition | null, after: Condition | null): Evidence[] {
  if (!before) return [];
  if (!after) return [{ kind: "existence", detail: "the control has gone" }];
  const only = (a: Condition, b: Condition): string[] => a.states.filter((state) => !b.states.includes(state));
  const gained = only(after, before).map((state) => `it is now ${state}`);
  const details = gained.length > 0 ? gained : only(before, after).map((state) => `it is no longer ${state}`);
  const evidence = details.map((detail): Evidence => ({ kind: "state", detail }));
  return before.value === after.value || before.value === "" || after.value === ""
    ? evidence
    : [...evidence, { kind: "value", detail: "its value or name changed" }];
}

export interface Expected {
  /** Whether the act is meant to move the focus. A move within the app then counts too, if its window had the focus already. */
  readonly aimsAtFocus?: boolean;
  /** How long the app may take to react, if that is not as long as for a click on the target. */
  readonly reactionMs?: number;
}

/** Looks for what one step of an act has changed of its target, which a toolkit may not announce. */
export class EffectWatcher {
  readonly #events = new EventEmitter<{ stir: [] }>();
  #heard = false;
  /** When the app last announced anything but a move of the focus. */
  #stirredAt = Infinity;
  #focusMoved = false;
  #before: Condition | null = null;

  constructor(
    private readonly context: Context,
    private readonly aim: Aim,
    private readonly expected: Expected = {},
  ) {}

  /** Sends the act between a baseline and the wait for evidence. */
  async around(send: () => Promise<void>): Promise<Evidence[]> {
    const { element, window } = this.aim;
    const peer = element?.node.peer;
    // A control that its page keeps replacing would seem to have gone because of the act.
    this.#before = element && !isRedrawn(element) ? await conditionOf(element).catch(ifUnreadable(null)) : null;
    const wasFocused = element && (await element.node.states()).has("focused");
    const listener = ({ detail, on, path }: AccessibilityEvent): void => {
      const stayed = wasFocused && path === element.node.path;
      if (detail === "focused" && on && this.expected.aimsAtFocus && window?.focused && !stayed)
        this.#focusMoved = true;
      this.#heard = true;
      if (detail !== "focused") this.#stirredAt = performance.now();
      this.#events.emit("stir");
    };
    const { recorder } = this.context.services.accessibility;
    const tellTexts =
      element?.toolkit.announcesTexts === false &&
      (await watchSilentTexts(recorder, element).catch(ifUnreadable(null)));
    // The act may leave its app too busy to be asked.
    const reactionMs = this.expected.reactionMs ?? (await element?.toolkit.reactionMs(element)) ?? 0;
    peer?.on("event", listener);
    try {
      await send();
      if (peer) changeLogOf(peer).noteAct();
      // The next act must not overtake this one. On a busy machine time would not show that it has been handled.
      await peer?.roundTrip().catch(() => {});
      const evidence = await this.#evidence(reactionMs);
      if (tellTexts) await tellTexts().catch(ifUnreadable(null));
      return evidence;
    } finally {
      peer?.off("event", listener);
    }
  }

  async #evidence(reactionMs: number): Promise<Evidence[]> {
    const { idleness, progress } = this.context.services;
    const { element, window } = this.aim;
    if (!element) return idleness.until([window], busyMs).then(() => []);
    const { firstMs, nextMs } = element.toolkit.eventTiming;
    const start = performance.now();
    const reactedAt = start + reactionMs;
    const leftMs = (): number =>
      Math.max(reactedAt, Math.min(start + firstMs, this.#stirredAt + nextMs)) - idleCheckMs - performance.now();
    const flush = element.toolkit.eventFlusher(element);
    do {
      this.#heard = false;
      const found = await this.#compare(element);
      if (found.length > 0) return found;
      const waitMs = Math.max(0, Math.min(leftMs(), flush ? withinFrame.nextMs : Infinity));
      if (!this.#heard) await progress.sleepUntil(this.#events, "stir", waitMs);
      await flush?.();
    } while (leftMs() > 0 && (this.#heard || flush));
    await idleness.until([window], busyMs);
    return this.#compare(element);
  }

  async #compare(element: Element): Promise<Evidence[]> {
    const now = await conditionOf(element).catch(ifUnreadable(this.#before));
    // A view makes its cells and headers anew whenever it is sorted. Its own announcement tells whether they are others.
    const isRemade = !now && (await element.parent?.managesRows().catch(ifUnreadable(false)));
    const condition = isRemade ? this.#before : now;
    const focus: Evidence[] = this.#focusMoved ? [{ kind: "focus", detail: "the focus moved within the app" }] : [];
    return [...changes(this.#before, condition), ...focus];
  }
}

/** An act that was sent does not fail because its effect cannot be read. */
function ifUnreadable<T>(unchanged: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof TruepointError) return unchanged;
    throw error;
  };
}
