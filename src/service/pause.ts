import { existsSync, rmSync, writeFileSync } from "node:fs";
import { TruepointError } from "../contract/errors.js";

/** The person's stop switch. It is kept in a file, so that a new service does not undo it. */
export class Pause {
  #on: boolean;

  constructor(
    private readonly file: string,
    startsOn = false,
  ) {
    this.#on = startsOn || existsSync(file);
  }

  get on(): boolean {
    return this.#on;
  }

  set(on: boolean): void {
    this.#on = on;
    if (on) writeFileSync(this.file, "");
    else rmSync(this.file, { force: true });
  }
}

export function pausedError(): TruepointError {
  return new TruepointError("paused", "The person has paused truepoint.", {
    fix: "Stop, and tell them where you were. They go on with `truepoint resume`.",
  });
}

export function controlledError(): TruepointError {
  return new TruepointError("paused", "The person has taken over this desktop in its live view.", {
    fix: "Stop, and tell them where you were. You can go on once they have ended `truepoint desktop watch --control`.",
  });
}
