import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Environment } from "../protocol.js";
import { waitFor } from "../wait.js";
import { output, Program } from "./processes.js";

export async function writeFileDeep(path: string, data: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, data);
}

/** Owns the programs that make up one run of a desktop, and explains a failed wait with their logs. */
export class Supervisor {
  private readonly programs: Program[] = [];
  private readonly vital: Program[] = [];

  constructor(
    private readonly timeoutMs: number,
    private readonly intervalMs: number,
  ) {}

  start(command: string, args: string[], env?: Environment): Program {
    const program = new Program(command, args, env);
    this.programs.push(program);
    return program;
  }

  /** Starts a program without which the desktop is gone. */
  startVital(command: string, args: string[], env?: Environment): Program {
    const program = this.start(command, args, env);
    this.vital.push(program);
    return program;
  }

  run(command: string, ...args: string[]): Promise<string> {
    return output(command, args, this.timeoutMs);
  }

  /** `program` is the one whose log matters; by default it is the last vital one. */
  until<T>(what: string, probe: Parameters<typeof waitFor<T>>[1], program = this.vital.at(-1)): Promise<T> {
    const dead = (): Program | undefined => [...this.vital, program].find((each) => each?.exitCode !== undefined);
    return waitFor(what, probe, {
      timeoutMs: this.timeoutMs,
      intervalMs: this.intervalMs,
      log: () => (dead() ?? program)?.log ?? "",
      hopeless: () => dead() && `${dead()?.command} ended with status ${dead()?.exitCode}`,
    });
  }

  async stop(): Promise<void> {
    for (const program of this.programs.splice(0).reverse()) await program.stop();
  }
}
