import { existsSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import { anyDesktopRuns } from "../../desktops/discovery/discover.js";
import { allPausedFile, desktopFolders, ownDesktopAt, personsRuntime } from "../../desktops/own/folders.js";
import { runningAt } from "../../desktops/own/record.js";
import { makePrivateFolder } from "../../service/folder.js";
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
  const noted = (async () => note(allPausedFile(env), operation))();
  const own = (async () => {
    const running = await filterAsync(desktopFolders(env), async (folder) => (await runningAt(folder)) !== null);
    await allOf(running.map((folder) => switchOne({ ...env, TRUEPOINT_DESKTOP: basename(folder) }, operation)));
    return running;
  })();
  const persons = switchOne(env, operation).catch(async (error: unknown) => {
    const isServer = error instanceof TruepointError && error.kind === "no_desktop" && !(await anyDesktopRuns(env));
    // With no desktop of either kind, the caller may be looking in the wrong place, and must hear of it.
    if (!isServer || (operation === "pause" && (await own).length === 0)) throw error;
  });
  await allOf([persons, own, noted]);
}

function note(file: string, operation: Switch): void {
  if (operation === "resume") return rmSync(file, { force: true });
  // Without a runtime directory there is no desktop, and none is made only to say so.
  if (!existsSync(dirname(dirname(file)))) return;
  makePrivateFolder(dirname(file));
  writeFileSync(file, "");
}

/** One desktop's failure must not leave another running. */
async function allOf(works: Promise<unknown>[]): Promise<void> {
  const failed = (await Promise.allSettled(works)).find((result) => result.status === "rejected");
  if (failed) throw failed.reason;
}
