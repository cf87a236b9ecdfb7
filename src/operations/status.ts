import { asTruepointError } from "../contract/errors.js";
import type { Problem, StatusResult } from "../contract/results.js";
import type { Services } from "./context.js";

async function attempt<T>(work: Promise<T>): Promise<{ value: T | null; problem: Problem | null }> {
  try {
    return { value: await work, problem: null };
  } catch (error) {
    const { message, fix } = asTruepointError(error);
    return { value: null, problem: { message, fix } };
  }
}

/** Answers whatever is broken or locked, since that is when it is asked. */
export async function status({ version, paused, desktop, accessibility }: Services): Promise<StatusResult> {
  const [locked, desktopVersion, scene, apps, input] = await Promise.all([
    attempt(desktop.locked()),
    attempt(desktop.version()),
    attempt(desktop.scene()),
    attempt(accessibility.applications()),
    attempt(desktop.input()),
  ]);
  const lesser = input.value?.withoutUinput;
  return {
    version,
    pid: process.pid,
    locked: locked.value,
    paused,
    desktop: {
      kind: desktop.kind,
      version: desktopVersion.value,
      problem: locked.problem ?? (locked.value ? null : scene.problem),
    },
    accessibility: { apps: apps.value?.length ?? null, problem: apps.problem },
    input: {
      channel: input.value?.channel.name ?? null,
      problem: lesser ? { message: lesser.reason, fix: lesser.fix } : input.problem,
    },
  };
}
