import { execa } from "execa";
import { readText } from "../../base/files.js";
import { TruepointError } from "../../contract/errors.js";
import { replyTimeoutMs } from "../ipc/replies.js";
import type { Entry } from "./entries.js";

/** The variable that tells which desktop entry a process was started from. GLib sets it, but `gio launch` does not. */
export const launchMark = "GIO_LAUNCHED_DESKTOP_FILE";

/** Starts an app as a launcher would. It gets `env` and the service's variables, which are the desktop's and turn accessibility on. */
export async function launch(
  { id, path, activatable }: Entry,
  env: Record<string, string>,
  uri?: string,
): Promise<void> {
  // systemd ends all that a unit has started along with it, so the app gets a scope of its own.
  const inUnit = /\/truepoint[^/]*\.service$/m.test(readText("/proc/self/cgroup") ?? "");
  // A recent `gio` asks the bus for such an app, and ends so soon that its request for a window is lost.
  const launcher = activatable ? ["gapplication", "launch", id] : ["gio", "launch", path];
  const [command = "", ...words] = [...(inUnit ? ["systemd-run", "--user", "--scope", "--collect"] : []), ...launcher];
  if (uri !== undefined) words.push(uri);
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TRUEPOINT_"));
  // The app would inherit a pipe, and die of writing to it once the service has gone.
  const { failed, code } = await execa(command, words, {
    cwd: process.env.HOME ?? "/",
    env: { ...Object.fromEntries(inherited), ...env, [launchMark]: path },
    extendEnv: false,
    stdio: "ignore",
    detached: true,
    timeout: replyTimeoutMs,
    reject: false,
  });
  if (!failed) return;
  if (code === "ENOENT") throw missingTool(command);
  throw new TruepointError("platform", `${id} could not be started.`, {
    fix: `Its program may not be installed. \`${launcher.slice(0, 2).join(" ")}\` with ${launcher[2]} says why.`,
    sent: "maybe",
  });
}

export function missingTool(command: string): TruepointError {
  return new TruepointError("unsupported", `Opening takes the program ${command}, which is not installed.`, {
    fix: "Install GLib's tools: glib2 on Arch and Fedora, libglib2.0-bin on Debian and Ubuntu.",
  });
}
