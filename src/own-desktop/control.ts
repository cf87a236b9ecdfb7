// A client's side of a keeper.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { basename } from "node:path";
import { withDeadline } from "../base/deadline.js";
import { firstLineOf } from "../base/lines.js";
import { TruepointError } from "../contract/errors.js";
import { isListening } from "../desktops/discovery/sockets.js";
import { keeperSocket } from "../desktops/own/folders.js";
import { inheritedFrom } from "../setup/own-desktop/variables.js";
import {
  keeperEntry,
  type KeeperOrder,
  type KeeperReport,
  type KeeperRequest,
  startMs,
  sweeperEntry,
} from "./protocol.js";

/** The kernel's 107 bytes, less the longest name of a socket that sway makes in the folder. */
const maxFolderBytes = 107 - "/sway-ipc.4294967295.4194304.sock".length;

/** False where the desktop runs already. A `held` one lasts as long as this process, and is no reason for that to stay. */
export async function startKeeper(env: NodeJS.ProcessEnv, order: KeeperOrder): Promise<boolean> {
  if (Buffer.byteLength(order.folder) > maxFolderBytes || order.folder.includes(":")) {
    throw new TruepointError("invalid_arguments", `${order.folder} cannot hold a desktop's sockets.`, {
      fix: `Its path may have ${maxFolderBytes} bytes and no colon. Choose a shorter name, or another XDG_RUNTIME_DIR.`,
    });
  }
  const keeper = spawn(process.execPath, [keeperEntry, JSON.stringify(order)], {
    cwd: "/",
    env: inheritedFrom(env),
    detached: true,
    stdio: [order.held ? "pipe" : "ignore", "pipe", "ignore"],
  });
  keeper.unref();
  (keeper.stdin as Socket | null)?.unref();
  const line = await firstLineOf(keeper);
  if (line === null) {
    throw new TruepointError("platform", "The desktop's keeper ended before the desktop was ready.", {
      fix: "Try again. `truepoint doctor` checks that its programs are installed.",
    });
  }
  const report = JSON.parse(line) as KeeperReport;
  if ("error" in report) throw new TruepointError(report.error.kind, report.error.message, report.error);
  return report.started;
}

/** Resolves with the connection once the keeper has answered, or with null once it has ended. */
function ask(folder: string, request: KeeperRequest): Promise<Socket | null> {
  const socket = connect(keeperSocket(folder)).on("error", () => {});
  socket.write(request);
  const answer = new Promise<Socket | null>((resolve) =>
    socket.once("data", () => resolve(socket)).once("close", () => resolve(null)),
  );
  return withDeadline(answer, startMs, () => {
    socket.destroy();
    return new TruepointError("timeout", `The keeper of the desktop ${basename(folder)} does not answer.`, {
      fix: "Kill the process that `truepoint desktop list --json` names. Its desktop is then cleared away.",
    });
  });
}

/** Keeps a held desktop running for as long as this process is. False where it does not run, or is stopping. */
export async function holdKeeper(folder: string): Promise<boolean> {
  return (await ask(folder, "hold"))?.unref() !== undefined;
}

/** Resolves once nothing of the desktop is left. False where there was nothing. */
export async function stopKeeper(folder: string): Promise<boolean> {
  if (!existsSync(folder)) return false;
  await ask(folder, "stop");
  await sweepIfCrashed(folder);
  return true;
}

/** For a desktop whose watchdog was killed together with its keeper. */
export async function sweepIfCrashed(folder: string): Promise<void> {
  if (!existsSync(folder) || (await isListening(keeperSocket(folder)))) return;
  await once(spawn(process.execPath, [sweeperEntry, folder], { cwd: "/", stdio: "ignore" }), "exit");
}
