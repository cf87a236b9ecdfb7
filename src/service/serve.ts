import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { withDeadline } from "../base/deadline.js";
import type { DesktopAddress } from "../desktops/discovery/address.js";
import { startsPaused } from "../desktops/own/pause.js";
import { requireRunning } from "../desktops/own/record.js";
import { takeTag } from "../desktops/own/tag.js";
import { makePrivateFolder } from "./folder.js";
import { tryLock } from "./lock.js";
import { limitFreeMemory } from "./malloc.js";
import { pauseOwnDesktops } from "./pause-own.js";
import { Pause } from "./pause.js";
import { currentBuild, serviceFiles } from "./protocol.js";

export interface Service {
  /** Resolves once it has released everything: its desktop has ended, or it was told to stop. */
  readonly ended: Promise<void>;
}

const shutdownMs = 3000;

/** Makes this process, which was started with `serviceEnvironment`, the desktop's service. Null when another already is. */
export async function serve(address: DesktopAddress): Promise<Service | null> {
  const files = serviceFiles(address);
  makePrivateFolder(files.folder);
  if (!tryLock(files.lock)) return null;

  if (address.name) takeTag((await requireRunning(address.env, address.name)).tag);

  // A stray failure must not end the service while it holds keys down.
  process.on("unhandledRejection", (error) => console.error(error));

  limitFreeMemory();

  // Loaded only by the process that won the lock.
  const [{ wire }, { Calls }, { Clients }] = await Promise.all([
    import("./wiring.js"),
    import("./calls.js"),
    import("./clients.js"),
  ]);
  const { services, backends, close, record } = await wire(address, files);
  const pause = new Pause(files.paused, address.name !== undefined && startsPaused(address.env));
  const calls = new Calls(services, backends, pause, record, () => pauseOwnDesktops(process.env));
  const clients = new Clients(calls, currentBuild());

  rmSync(files.socket, { force: true });
  const server = createServer((socket) => clients.accept(socket));
  await once(server.listen(files.socket), "listening");

  // The listeners stay: while a child runs, execa ends the process at once on a signal that has no other listener.
  const signals = ["SIGTERM", "SIGINT", "SIGHUP"].map(
    (signal) => new Promise((resolve) => process.on(signal, resolve)),
  );
  const ended = Promise.race([backends.desktop.ended, clients.retired, ...signals]).then(async () => {
    server.close();
    const released = clients.dismiss().then(close);
    await withDeadline(released, shutdownMs, () => new Error("Shutdown took too long.")).catch(console.error);
  });
  return { ended };
}
