import { TruepointError } from "../../contract/errors.js";
import { anyDesktopRuns } from "../../desktops/discovery/discover.js";
import { ownDesktopAt, personsRuntime } from "../../desktops/own/folders.js";
import { setStartsPaused } from "../../desktops/own/pause.js";
import { runningNames } from "../../desktops/own/record.js";
import { connectToService } from "./connect.js";

export type Switch = "pause" | "resume";

/** Pauses or resumes the one desktop that `env` names. */
export async function switchOne(env: NodeJS.ProcessEnv, operation: Switch): Promise<void> {
  const connection = await connectToService(env, "any build");
  await connection.call({ operation }).finally(() => connection.close());
}

/** Pauses or resumes the person's desktop, and every desktop of an agent's own, even one that starts later. */
export async function switchAll(caller: NodeJS.ProcessEnv, operation: Switch): Promise<void> {
  const env = ownDesktopAt(caller.XDG_RUNTIME_DIR)
    ? { XDG_RUNTIME_DIR: personsRuntime(caller) }
    : { ...caller, TRUEPOINT_DESKTOP: undefined };
  // This comes before the list is read, so that a desktop which starts meanwhile is not missed.
  const later = (async () => setStartsPaused(env, operation === "pause"))();
  const names = runningNames(env);
  const own = names.then((all) => allOf(all.map((name) => switchOne({ ...env, TRUEPOINT_DESKTOP: name }, operation))));
  const persons = switchOne(env, operation).catch(async (error: unknown) => {
    const isServer = error instanceof TruepointError && error.kind === "no_desktop" && !(await anyDesktopRuns(env));
    // With no desktop of either kind, the caller may be looking in the wrong place, and must hear of it.
    if (!isServer || (operation === "pause" && (await names).length === 0)) throw error;
  });
  await allOf([persons, own, later]);
}

/** One desktop's failure must not leave another running. */
async function allOf(works: Promise<unknown>[]): Promise<void> {
  const failed = (await Promise.allSettled(works)).find((result) => result.status === "rejected");
  if (failed) throw failed.reason;
}
