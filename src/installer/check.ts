import { asTruepointError } from "../contract/errors.js";

export interface Check {
  readonly id: string;
  /** `fail`: the main job cannot be done. `warn`: it can, but not everywhere or not in the best way. */
  readonly status: "ok" | "warn" | "fail";
  readonly message: string;
  readonly fix: string | null;
}

export const runSetup = "Run `truepoint setup`.";

export const ok = (id: string, message: string): Check => ({ id, status: "ok", message, fix: null });
export const warn = (id: string, message: string, fix: string): Check => ({ id, status: "warn", message, fix });
export const fail = (id: string, message: string, fix: string): Check => ({ id, status: "fail", message, fix });

/** A check that throws has found something, and the others go on. */
export async function attempt(id: string, work: () => Check | Promise<Check>, finding = fail): Promise<Check> {
  try {
    return await work();
  } catch (error) {
    const { message, fix } = asTruepointError(error);
    return finding(id, message, fix);
  }
}
