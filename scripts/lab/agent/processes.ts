import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import type { Environment } from "../protocol.js";
import { tail } from "../wait.js";

export function environment(changes: Environment = {}): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries({ ...process.env, ...changes }).filter(([, value]) => value !== null),
  ) as NodeJS.ProcessEnv;
}

/** Returns whether there was anything to signal. */
export function kill(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** The session's processes with an argument that starts so. */
export function processesWith(prefix: string): number[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(`\0${prefix}`);
      } catch {
        return false;
      }
    })
    .map(Number);
}

/** A program in a process group of its own. */
export class Program extends EventEmitter<{ output: ["stdout" | "stderr", string] }> {
  readonly child: ChildProcessWithoutNullStreams;
  readonly started: Promise<number>;
  readonly exited: Promise<number>;
  exitCode: number | undefined;
  /** The end of both its streams. */
  log = "";

  constructor(
    readonly command: string,
    args: string[],
    env?: Environment,
  ) {
    super();
    const child = (this.child = spawn(command, args, { env: environment(env), detached: true }));
    child.stdin.on("error", () => {});
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        this.log = (this.log + text).slice(-20_000);
        this.emit("output", stream, text);
      });
    }
    this.started = once(child, "spawn").then(() => child.pid ?? 0);
    this.started.catch((error: Error) => (this.log += error.message));
    this.exited = new Promise((resolve) => {
      const finish = (code: number | null, signal: NodeJS.Signals | null): void =>
        resolve((this.exitCode = code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
      child.on("close", finish);
      // A daemon that it left behind, such as wl-copy's, may hold its pipes open for good.
      child.on("exit", (code, signal) => setTimeout(() => setImmediate(finish, code, signal), 200));
    });
  }

  signalGroup(signal: NodeJS.Signals): void {
    if (this.child.pid) kill(-this.child.pid, signal);
  }

  get groupLives(): boolean {
    return this.child.pid !== undefined && kill(-this.child.pid, 0);
  }

  async stop(): Promise<void> {
    this.signalGroup("SIGTERM");
    this.signalGroup("SIGCONT");
    const lastResort = setTimeout(() => this.signalGroup("SIGKILL"), 2000);
    await this.exited;
    clearTimeout(lastResort);
    this.signalGroup("SIGKILL");
  }
}

/** The stdout of a command that has to succeed. */
export async function output(command: string, args: string[], timeoutMs: number): Promise<string> {
  const program = new Program(command, args);
  let stdout = "";
  program.on("output", (stream, text) => void (stream === "stdout" && (stdout += text)));
  program.child.stdin.end();
  const deadline = setTimeout(() => program.signalGroup("SIGKILL"), timeoutMs);
  const exitCode = await program.exited;
  clearTimeout(deadline);
  if (exitCode !== 0)
    throw new Error(`${command} ${args.join(" ")} ended with status ${exitCode}:\n${tail(program.log)}`);
  return stdout.trimEnd();
}
