import type { EventEmitter } from "node:events";

/** Resolves after `ms`, or sooner if `emitter` emits `event`. Rejects with the signal's reason once that is aborted. */
export function sleep(
  ms: number,
  signal?: AbortSignal,
  wake?: { emitter: EventEmitter; event: string },
): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      wake?.emitter.off(wake.event, end);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    };
    const timer = setTimeout(end, Math.ceil(ms));
    signal?.addEventListener("abort", end);
    wake?.emitter.on(wake.event, end);
  });
}

/** Whether the condition came true in time. It is asked often at first, when the answer is most likely to change. */
export async function pollUntil(
  condition: () => boolean | Promise<boolean>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const start = performance.now();
  while (!(await condition())) {
    const elapsedMs = performance.now() - start;
    if (elapsedMs >= timeoutMs) return false;
    await sleep(Math.min(Math.max(elapsedMs / 8, 2), 20), signal);
  }
  return true;
}
