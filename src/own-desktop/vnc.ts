import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pollUntil } from "../base/time.js";
import { TruepointError } from "../contract/errors.js";
import { isListening } from "../desktops/discovery/sockets.js";
import { wayvnc } from "../desktops/own/programs.js";
import type { DesktopRecord } from "../desktops/own/record.js";
import { Host } from "../installer/host.js";
import { howToInstall } from "../setup/programs.js";
import { startMs } from "./protocol.js";

export interface VncServer {
  /** It has no password, and lies in the desktop's private folder. */
  readonly socket: string;
  /** Resolves once it has ended, with an error that has its last words. */
  readonly ended: Promise<TruepointError>;
  stop(): Promise<unknown>;
}

/** The shell becomes wayvnc, and leaves a copy of itself that ends it and removes its sockets once this process's pipe closes. */
const withLifeline = 'exec 3<&0; (read -r _ <&3; kill $$; rm -f "$0" "$0.control") 2>&- & exec "$@"';

/** Without `takesInput`, the server itself makes no keyboard or pointer, whatever a viewer sends. */
export async function startVnc({ variables }: DesktopRecord, takesInput: boolean): Promise<VncServer> {
  const host = new Host(variables);
  if (!host.which(wayvnc.name)) {
    throw new TruepointError("unsupported", "The live view takes wayvnc, which is not installed.", {
      fix: howToInstall(host, [wayvnc]),
    });
  }
  const socket = join(variables.XDG_RUNTIME_DIR ?? "", `vnc-${process.pid}`);
  const options = [
    "--config=/dev/null",
    `--socket=${socket}.control`,
    takesInput ? [] : ["--disable-input", "--render-cursor"],
  ];
  const server = spawn(
    "/bin/sh",
    ["-c", withLifeline, socket, wayvnc.name, ...options.flat(), "--unix-socket", socket],
    {
      cwd: "/",
      env: variables,
      stdio: ["pipe", "ignore", "pipe"],
      detached: true,
    },
  );
  let lastWords = "";
  server.stderr.on("data", (text) => (lastWords = `${lastWords}${text}`.slice(-500)));
  const failure = (what: string): TruepointError =>
    new TruepointError("platform", `wayvnc ${what}.`, {
      fix: "Run the command again.",
      lastObserved: lastWords.trim() || null,
    });
  const ended = once(server, "exit").then(() => failure("has ended"));
  const stop = (): Promise<unknown> => {
    server.stdin.destroy();
    return ended;
  };

  const hasEnded = (): boolean => server.exitCode !== null || server.signalCode !== null;
  if ((await pollUntil(() => hasEnded() || isListening(socket), startMs)) && !hasEnded())
    return { socket, ended, stop };
  await stop();
  throw failure("did not start");
}
