import { readFile, rm } from "node:fs/promises";
import type { Program } from "../processes.js";
import type { Supervisor } from "../supervisor.js";
import type { Desktop } from "./desktop.js";

const environmentFile = "/tmp/lab-compositor-environment";

export const headlessWlroots = { WLR_BACKENDS: "headless", WLR_RENDERER: "pixman", WLR_LIBINPUT_NO_DEVICES: "1" };

/** For the compositor to run at start: only its children are told the names of its sockets. */
export const reportEnvironment = `env > ${environmentFile}.partial && mv ${environmentFile}.partial ${environmentFile}`;

export async function adoptEnvironment(supervisor: Supervisor, names: string[]): Promise<void> {
  const text = await supervisor.until("the compositor to start", () => readFile(environmentFile, "utf8"));
  await rm(environmentFile);
  for (const name of names) {
    const value = new RegExp(`^${name}=(.*)$`, "m").exec(text)?.[1];
    if (value) process.env[name] = value;
  }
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
