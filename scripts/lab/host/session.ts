import { spawn } from "node:child_process";
import { Link } from "../channel.js";
import { tail, waitFor } from "../wait.js";
import type { Command } from "./privileges.js";

/** A container or virtual machine whose agent answers. */
export interface Session {
  link: Link;
  /** Settles, with the reason, when the session is gone. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

interface SessionProcess {
  what: string;
  command: Command;
  timeoutMs: number;
  /** Without one, the end of its input ends the process. */
  stopSignal?: NodeJS.Signals;
  extraLog?: () => string;
}

export async function openSession({
  what,
  command,
  timeoutMs,
  stopSignal,
  extraLog,
}: SessionProcess): Promise<Session> {
  const [file, ...args] = command;
  const child = spawn(file, args);
  const link = new Link(child.stdout, child.stdin);
  let stderr = "";
  let end: string | undefined;
  const log = (): string => `${extraLog?.() ?? ""}${stderr}`;
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-20_000)));
  child.on("error", (error) => (stderr += error.message));
  const ended = new Promise<string>((resolve) => {
    child.on("close", (code, signal) => {
      end = `${what} ended with ${signal ?? `status ${code}`}`;
      const reason = `${end}\n${tail(log())}`.trimEnd();
      link.close(reason);
      resolve(reason);
    });
  });

  async function stop(): Promise<void> {
    child.stdin.end();
    if (stopSignal) child.kill(stopSignal);
    const lastResort = setTimeout(() => child.kill("SIGKILL"), 5000);
    await ended;
    clearTimeout(lastResort);
  }

  try {
    await waitFor(`the agent in ${what}`, () => link.greeted, { timeoutMs, log, hopeless: () => end });
  } catch (error) {
    await stop();
    throw error;
  }
  return { link, ended, stop };
}
