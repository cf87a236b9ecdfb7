import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { personsRuntime } from "./folders.js";

const fileOf = (env: NodeJS.ProcessEnv): string => join(personsRuntime(env), "truepoint/desktops.paused");

/** Whether an own desktop that starts now is paused, so that starting another is no way around a pause. */
export const startsPaused = (env: NodeJS.ProcessEnv): boolean => existsSync(fileOf(env));

export function setStartsPaused(env: NodeJS.ProcessEnv, on: boolean): void {
  const file = fileOf(env);
  if (!on) return rmSync(file, { force: true });
  // Without a runtime directory there is no desktop, and none is made only to say so.
  if (!existsSync(personsRuntime(env))) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, "");
}
