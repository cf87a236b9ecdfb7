import { asTruepointError, type TruepointError } from "../../contract/errors.js";
import type { Problem, StatusResult } from "../../contract/results/observe.js";
import type { Services } from "../context.js";

const problemOf = (error?: TruepointError): Problem | null =>
  error ? { message: error.message, fix: error.fix } : null;

async function attempt<T>(work: Promise<T>): Promise<{ value: T | null; problem: Problem | null }> {
  try {
    return { value: await work, problem: null };
  } catch (error) {
    return { value: null, problem: problemOf(asTruepointError(error)) };
  }
}

/** Answers whatever is broken or locked, since that is when it is asked. */
export async function status({ version, paused, desktop, gate, accessibility }: Services): Promise<StatusResult> {
  const [locked, desktopVersion, scene, apps, input] = await Promise.all([
    attempt(desktop.locked()),
    attempt(desktop.version()),
    attempt(gate.scene()),
    attempt(accessibility.applications()),
    attempt(gate.openInput()),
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
      problem: locked.problem ?? (locked.value ? null : (scene.problem ?? problemOf(scene.value?.placeless))),
    },
    accessibility: { apps: apps.value?.length ?? null, problem: apps.problem },
    input: {
      channel: input.value?.channel ?? null,
      problem: lesser ? { message: lesser.reason, fix: lesser.fix } : input.problem,
    },
  };
}
