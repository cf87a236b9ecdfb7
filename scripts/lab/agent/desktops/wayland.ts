import { readFile } from "node:fs/promises";
import { reportCommand, takeReport } from "../../../../src/desktops/own/headless.js";
import type { Program } from "../processes.js";
import type { Supervisor } from "../supervisor.js";
import type { Desktop } from "./desktop.js";

const environmentFile = "/tmp/lab-compositor-environment";

export const reportEnvironment = reportCommand(environmentFile);

export async function adoptEnvironment(supervisor: Supervisor, names: string[]): Promise<void> {
  Object.assign(
    process.env,
    await supervisor.until("the compositor to start", () => takeReport(environmentFile, names)),
  );
}

export function swaylock(supervisor: Supervisor): Pick<Desktop, "lock" | "unlock"> {
  let locker: Program | undefined;
  return {
    async lock() {
      if (locker) return;
      const program = supervisor.start("swaylock", ["--color", "203040", "--ready-fd", "1"]);
      let ready = false;
      program.on("output", (stream) => (ready ||= stream === "stdout"));
      await supervisor.until("swaylock to lock the screen", () => ready, program);
      locker = program;
    },
    async unlock() {
      const program = locker;
      locker = undefined;
      if (!program) return;
      // It handles the signal only from some time after it reports the lock, and dies of it before.
      await supervisor.until("swaylock to handle SIGUSR1", () => handlesUser1(program), program);
      program.child.kill("SIGUSR1");
      await supervisor.until("swaylock to unlock the screen", () => program.exitCode !== undefined);
    },
  };
}

async function handlesUser1(program: Program): Promise<boolean> {
  const caught = /^SigCgt:\s*(\w+)/m.exec(await readFile(`/proc/${program.child.pid}/status`, "utf8"))?.[1];
  return (BigInt(`0x${caught}`) & (1n << 9n)) !== 0n;
}
