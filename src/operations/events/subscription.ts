import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { AccessibilityEvent } from "../../accessibility/events.js";
import type { Peer } from "../../accessibility/peer.js";
import type { EventKind } from "../../contract/events.js";
import { limits } from "../../contract/limits.js";
import type { Scope } from "../../contract/options.js";
import type { Surface } from "../../desktops/desktop.js";
import { objection } from "../../targeting/guard.js";
import { isScoped, surfacesIn } from "../../targeting/scope.js";
import { Sight } from "../../targeting/sight.js";
import { type Services, unlockedScene } from "../context.js";
import { EventBuffer } from "./buffer.js";
import { kindOf, windowChanges } from "./kinds.js";

const windowsEveryMs = 200;
export const desktopSource = "desktop";

/** Collects events from its start to its `stop`. */
export class Subscription {
  readonly buffer = new EventBuffer(limits.bufferedEvents);
  /** The apps that have had a window in scope, by their names on the bus. */
  readonly apps = new Map<string, string>();
  readonly #stopped = new AbortController();
  readonly #news = new EventEmitter<{ news: [] }>();
  #fresh = false;

  constructor(
    private readonly services: Services,
    readonly scope: Scope,
    private readonly kinds: readonly EventKind[],
  ) {}

  async start(sight: Sight): Promise<void> {
    if (this.kinds.includes("window")) void this.#followWindows(await this.#windowsIn(sight));
    if (this.kinds.some((kind) => kind !== "window")) await this.services.accessibility.listen(this.#hear);
  }

  stop(): void {
    this.#stopped.abort();
    this.services.accessibility.unlisten(this.#hear);
    this.#news.emit("news");
  }

  /** Resolves once something has been noted since the last call, or after `mostMs`, or when `signal` is aborted. */
  async news(signal: AbortSignal, mostMs: number): Promise<void> {
    const timer = setTimeout(() => this.#news.emit("news"), mostMs);
    if (!this.#fresh) await once(this.#news, "news", { signal }).catch(() => {});
    clearTimeout(timer);
    this.#fresh = false;
  }

  /** Under the guard of the connection that started it, and that of the one that looks. */
  async surfacesIn(sight: Sight): Promise<Surface[]> {
    const guards = [this.services.guard, sight.senses.guard];
    return (await surfacesIn(sight, this.scope)).filter(({ app }) => !guards.some((guard) => objection(guard, app)));
  }

  readonly #hear = (peer: Peer, event: AccessibilityEvent): void => {
    const what = kindOf(event);
    if (!what || !this.kinds.includes(what.kind)) return;
    // These say only that something changed, so the latest of each element is enough.
    const key = what.kind === "focus" || what.kind === "state" ? null : `${what.kind} ${event.path}`;
    this.buffer.add(peer.name, { ...what, time: Date.now(), peer, path: event.path }, key);
    this.#announce();
  };

  #announce(): void {
    this.#fresh = true;
    this.#news.emit("news");
  }

  /** A window that is merely hidden has not closed. */
  async #windowsIn(sight: Sight): Promise<Surface[]> {
    if (isScoped(this.scope)) return this.surfacesIn(sight);
    return sight.windows.filter(({ app }) => !objection(this.services.guard, app));
  }

  async #followWindows(first: Surface[]): Promise<void> {
    const { signal } = this.#stopped;
    for (let before = first; await sleep(windowsEveryMs, true, { signal }).catch(() => false);) {
      // A desktop that is locked or busy is asked again.
      const scene = await unlockedScene(this.services).catch(() => null);
      const after = scene ? await this.#windowsIn(new Sight(this.services, scene, signal)).catch(() => before) : before;
      for (const [window, detail] of windowChanges(before, after)) {
        this.buffer.add(desktopSource, { kind: "window", detail, time: Date.now(), window }, null);
        this.#announce();
      }
      before = after;
    }
  }
}
