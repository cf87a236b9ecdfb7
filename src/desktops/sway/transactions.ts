import { commandLineOf } from "../../base/processes.js";
import { pollUntil, sleep } from "../../base/time.js";
import { busyProbe, idleCondition } from "../apps/idle.js";
import type { Scene } from "../desktop.js";
import type { WindowEvent } from "./ipc.js";

/** How long sway waits for apps to draw at a new size, unless it was started with another time. */
const usualMs = 200;
const layoutChanges = new Set(["new", "close", "floating", "move", "fullscreen_mode"]);

/**
 * While sway waits for an app to draw at a new size, it shows still copies of the workspace's windows, and a click on one
 * is lost. Nothing tells when that ends, so this goes by how long it can last, and by whether the apps are still at work.
 */
export class Transactions {
  readonly #openedAt = new Map<number, number>();
  #endsAt = 0;
  /** When sway gives up on an app that is slow to draw. */
  #givesUpAt = 0;

  constructor(private readonly timeoutMs: number) {}

  hear({ change, container: { id } }: WindowEvent, now: number): void {
    if (!layoutChanges.has(change)) return;
    if (change === "new") this.#openedAt.set(id, now);
    // sway waits out its whole time for a window that has gone before it could draw.
    const wentAtOnce = change === "close" && now - (this.#openedAt.get(id) ?? -Infinity) < usualMs;
    if (change === "close") this.#openedAt.delete(id);
    this.#endsAt = Math.max(this.#endsAt, now + usualMs + (wentAtOnce ? this.timeoutMs : 0));
    this.#givesUpAt = now + this.timeoutMs;
  }

  leftMs(now: number): number {
    return Math.max(0, this.#endsAt - now);
  }

  async untilOver(scene: () => Promise<Scene>, signal?: AbortSignal): Promise<void> {
    const leftMs = this.leftMs(performance.now());
    if (leftMs > 0) await sleep(leftMs, signal);
    const givesUpAt = this.#givesUpAt;
    if (givesUpAt <= performance.now()) return;
    const pids = (await scene()).surfaces.flatMap(({ pid, visible }) => (visible && pid) || []);
    await pollUntil(idleCondition(busyProbe(pids)), givesUpAt - performance.now(), signal);
    if (this.#givesUpAt === givesUpAt) this.#givesUpAt = 0;
  }
}

/** sway names its socket after its pid. */
export function transactionTimeoutMs(socket: string): number {
  const pid = /\.(\d+)\.sock$/.exec(socket)?.[1];
  const given = pid && /txn-timeout=(\d+)/.exec(commandLineOf(Number(pid)).join(" "))?.[1];
  return given ? Number(given) : usualMs;
}
