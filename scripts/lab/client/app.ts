import type { BirpcReturn } from "birpc";
import { EventEmitter, once } from "node:events";
import type { AgentFunctions, HostFunctions } from "../protocol.js";
import { tail } from "../wait.js";

export type Agent = BirpcReturn<AgentFunctions, HostFunctions>;

export interface LineOptions {
  /** The index of the first line to consider. */
  from?: number;
  timeoutMs?: number;
  /** What the line means, for the message on failure. */
  what?: string;
}

/** A program that runs inside the session, in a process group of its own. */
export class App extends EventEmitter<{ stdout: [string]; stderr: [string]; change: [] }> {
  /** As the session sees it. */
  pid = 0;
  /** Complete lines of stdout so far. */
  readonly lines: string[] = [];
  stdout = "";
  stderr = "";
  exitCode: number | undefined;
  private partialLine = "";

  constructor(
    private readonly agent: Agent,
    private readonly id: number,
    private readonly command: string,
    private readonly patienceMs: number,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** The first line that matches, whether it has come already or is yet to. */
  waitForLine(predicate: (line: string) => boolean, options: LineOptions = {}): Promise<string> {
    const { from = 0, timeoutMs = this.patienceMs, what = `a line that matches ${String(predicate)}` } = options;
    return this.until(what, timeoutMs, () => this.lines.slice(from).find(predicate));
  }

  waitForExit(timeoutMs = this.patienceMs): Promise<number> {
    return this.until("the exit", timeoutMs, () => this.exitCode);
  }

  write(text: string): Promise<void> {
    return this.agent.write(this.id, text);
  }

  endInput(): Promise<void> {
    return this.agent.write(this.id, null);
  }

  /** Signals the program alone, and not its group. */
  signal(name: NodeJS.Signals): Promise<void> {
    return this.agent.signal(this.id, name);
  }

  async stop(): Promise<void> {
    if (!this.agent.$closed) await this.agent.stop(this.id);
  }

  /** For the lab's use. */
  receive(stream: "stdout" | "stderr", text: string): void {
    this[stream] += text;
    if (stream === "stdout") {
      const lines = (this.partialLine + text).split("\n");
      this.partialLine = lines.pop() ?? "";
      for (const line of lines) this.lines.push(line);
    }
    this.emit(stream, text);
    this.emit("change");
  }

  /** For the lab's use. */
  finish(exitCode: number): void {
    this.exitCode ??= exitCode;
    this.emit("change");
  }

  private async until<T>(what: string, timeoutMs: number, probe: () => T | undefined): Promise<T> {
    const signal = Number.isFinite(timeoutMs) ? AbortSignal.timeout(timeoutMs) : undefined;
    for (;;) {
      const answer = probe();
      if (answer !== undefined) return answer;
      if (this.exitCode !== undefined) throw this.failure(what, `it ended with status ${this.exitCode}`);
      if (signal?.aborted) throw this.failure(what, `${timeoutMs / 1000} s passed`);
      await once(this, "change", { signal }).catch(() => {});
    }
  }

  private failure(what: string, reason: string): Error {
    const logs = `stdout:\n${tail(this.stdout, 15)}\nstderr:\n${tail(this.stderr, 15)}`;
    return new Error(`Waited for ${what} from ${this.command}, but ${reason}.\n${logs}`);
  }
}
