import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "../../base/deadline.js";
import { firstLineOf } from "../../base/lines.js";
import { TruepointError } from "../../contract/errors.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";
import { discoverDesktop } from "../../desktops/discovery/discover.js";
import { makePrivateFolder } from "../../service/folder.js";
import { currentBuild, serviceEntry, serviceFiles, type StartReport } from "../../service/protocol.js";
import { ServiceConnection } from "./connection.js";

const startMs = 60_000;
const retryMs = 25;
/** A start that lost the lock is tried again this often, in case the winner was on its way out. */
const restartMs = 500;

/** Connects to the service of the desktop that `env` names, starting or replacing it where need be. */
export async function connectToService(
  env: NodeJS.ProcessEnv,
  accept: "this build" | "any build" = "this build",
): Promise<ServiceConnection> {
  const address = await discoverDesktop(env);
  const files = serviceFiles(address);
  const deadline = performance.now() + startMs;
  let nextStart = 0;

  while (performance.now() < deadline) {
    const connection = await ServiceConnection.open(files.socket);
    if (connection && (accept === "any build" || connection.build === currentBuild())) return connection;
    if (connection) await retire(connection);
    else if (performance.now() < nextStart) await sleep(retryMs);
    else {
      await withDeadline(start(address, env), startMs, () => notStarted(files.log));
      nextStart = performance.now() + restartMs;
    }
  }
  throw notStarted(files.log);
}

async function retire(connection: ServiceConnection): Promise<void> {
  // A connection that ends instead means that another client has just retired it.
  const retired = await connection.call({ operation: "retire", arguments: {} }).catch(() => true);
  connection.close();
  if (retired) return;
  throw new TruepointError("platform", `Another version of truepoint (${connection.build}) is busy on this desktop.`, {
    fix: "Try again when it has finished: an idle service is replaced.",
  });
}

async function start(address: DesktopAddress, env: NodeJS.ProcessEnv): Promise<void> {
  const files = serviceFiles(address);
  makePrivateFolder(files.folder);
  const { serviceEnvironment } = await import("../../service/environment.js");
  const variables = await serviceEnvironment(address, env);
  const log = openSync(files.log, "a", 0o600);
  const service = spawn(process.execPath, [serviceEntry, JSON.stringify(address)], {
    cwd: "/",
    env: variables,
    detached: true,
    stdio: ["ignore", "pipe", log],
  });
  closeSync(log);
  service.unref();

  const line = await firstLineOf(service);
  if (line === null) throw notStarted(files.log);
  const { error } = JSON.parse(line) as StartReport;
  if (error) throw new TruepointError(error.kind, error.message, error);
}

function notStarted(log: string): TruepointError {
  return new TruepointError("platform", "The service did not start.", {
    fix: `Read ${log}, or run \`truepoint serve\` to see why.`,
  });
}
