import { EventEmitter } from "node:events";
import type { AccessibilityEvent } from "../../accessibility/events.js";
import type { Peer } from "../../accessibility/peer.js";
import { Progress } from "../../base/progress.js";
import type { EventKind } from "../../contract/events.js";
import { limits } from "../../contract/limits.js";
import type { Scope } from "../../contract/options.js";
import type { Surface } from "../../desktops/desktop.js";
import { isPermitted } from "../../policy/access.js";
import { isScoped, surfacesIn } from "../../targeting/query/scope.js";
import { SceneCache, type TargetingServices } from "../../targeting/scene-cache.js";
import { EventBuffer } from "./buffer.js";
import { kindOf, windowChanges } from "./kinds.js";

const windowsEveryMs = 200;
export const desktopSource = "desktop";

/** Collects events from its start to its `stop`. */
export class Subscription {
  readonly buffer = new EventBuffer(limits.bufferedEvents);
  /** A window of each app that has had one in scope, by the app's name on the bus. */
  readonly apps = new Map<string, Surface>();
  readonly #stopped = new AbortController();
  readonly #news = new EventEmitter<{ news: [] }>();
  #fresh = false;

  /** With the guard of the connection that started it, and a life of its own. */
  readonly #services: TargetingServices;

  constructor(
    services: TargetingServices,
    readonly scope: Scope,
    private readonly kinds: readonly EventKind[],
  ) {
    const progress = new Progress(this.#stopped.signal, 0);
    this.#services = { ...services, progress, gate: services.gate.detached(progress) };
  }

  async start(): Promise<void> {
    if (this.kinds.includes("window")) void this.#followWindows(await this.#windows());
    if (this.kinds.some((kind) => kind !== "window")) await this.#services.accessibility.listen(this.#hear);
  }

  stop(): void {
    this.#stopped.abort();
    this.#services.accessibility.unlisten(this.#hear);
    this.#news.emit("news");
  }

  /** Resolves once something has been noted since the last call, or at the deadline. */
  async news(progress: Progress): Promise<void> {
    if (!this.#fresh) await progress.sleepUntil(this.#news, "news", progress.remainingMs);
    this.#fresh = false;
  }

  /** Under the guard of the connection that started it, and that of the one that looks. */
  async surfacesIn(cache: SceneCache): Promise<Surface[]> {
    const surfaces = await surfacesIn(cache, this.scope);
    return surfaces.filter((each) => isPermitted(each) && !this.#services.gate.access.refusalOf(each));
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
  async #windows(): Promise<Surface[]> {
    const cache = new SceneCache(this.#services, await this.#services.gate.scene());
    return isScoped(this.scope) ? this.surfacesIn(cache) : cache.windows.filter(isPermitted);
  }

  async #followWindows(first: Surface[]): Promise<void> {
    const goesOn = (): Promise<boolean> =>
      this.#services.progress.sleep(windowsEveryMs).then(
        () => true,
        () => false,
      );
    for (let before = first; await goesOn();) {
      // A desktop that is locked or busy is asked again.
      const after = await this.#windows().catch(() => before);
      for (const [window, detail] of windowChanges(before, after)) {
        this.buffer.add(desktopSource, { kind: "window", detail, time: Date.now(), window }, null);
        this.#announce();
      }
      before = after;
    }
  }
}
