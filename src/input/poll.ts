import { setTimeout as sleep } from "node:timers/promises";

/** Whether the condition came true in time. It is asked often at first, when the answer is most likely to change. */
export async function pollUntil(condition: () => boolean | Promise<boolean>, timeoutMs: number): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = 1; !(await condition()); pause = Math.min(pause * 2, 20)) {
    if (performance.now() >= deadline) return false;
    await sleep(pause);
  }
  return true;
}
