import { execa } from "execa";
import { say } from "./progress.js";

export const isRoot = process.getuid?.() === 0;

export type Command = [file: string, ...args: string[]];

/** Asks for the password now, while the terminal is free, and returns the command to run. */
export async function asRoot(why: string, command: Command): Promise<Command> {
  if (isRoot) return command;
  if ((await execa("sudo", ["-n", "true"], { reject: false })).failed) {
    say(`using sudo ${why}`);
    await execa("sudo", ["-v"], { stdio: "inherit" }).catch((cause: unknown) => {
      throw new Error(`The lab needs sudo ${why}.`, { cause });
    });
  }
  return ["sudo", ...command];
}

export async function runAsRoot(why: string, command: Command): Promise<void> {
  const [file, ...args] = await asRoot(why, command);
  await execa(file, args);
}

/** Stays on one file system, in case an interrupted build left `/dev` or `/proc` mounted in the tree. */
export async function removeAsRoot(path: string): Promise<void> {
  await runAsRoot(`to remove ${path}, which root owns`, ["rm", "-rf", "--one-file-system", "--", path]);
}
