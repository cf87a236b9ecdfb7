// The keeper is the process that starts a desktop, and clears it away at its end. Should the keeper itself be killed, a
// shell that waits on a pipe from it runs the sweeper.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, type FSWatcher, mkdtempSync, watch } from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { listFolder } from "../base/files.js";
import { pollUntil } from "../base/time.js";
import { TruepointError } from "../contract/errors.js";
import { keeperSocket } from "../desktops/own/folders.js";
import { ownDesktopPrograms } from "../desktops/own/programs.js";
import { type DesktopRecord, readRecord, recordFile, runningAt, writeRecord } from "../desktops/own/record.js";
import { processesTagged, takeTag } from "../desktops/own/tag.js";
import { Host } from "../installer/host.js";
import { makePrivateFolder } from "../service/folder.js";
import { profileFolder } from "../setup/own-desktop/prepare.js";
import { desktopVariables } from "../setup/own-desktop/variables.js";
import { howToInstall, missingPrograms, withPurposes } from "../setup/programs.js";
import { type KeeperOrder, type KeeperRequest, startMs, sweeperEntry } from "./protocol.js";
import { startSession } from "./session.js";
import { isSocket, socketsOf } from "./sockets.js";
import { lockDesktop, sweep } from "./sweep.js";

/** Keeps a desktop until its end. This process has only the inherited variables. */
export async function keep(order: KeeperOrder, onReady: (started: boolean) => void): Promise<void> {
  const { folder, screen } = order;
  const person = new Host(process.env);
  requirePrograms(person);
  if (!(await claim(folder))) return onReady(false);

  const record: DesktopRecord = {
    version: 1,
    screen,
    startedAt: Date.now(),
    pid: process.pid,
    tag: randomInt(2 ** 40, 2 ** 48),
    inherited: { ...process.env } as Record<string, string>,
    profile: profileFolder(person, basename(folder)),
    // A browser puts a socket here, and a longer path would not hold it.
    temporary: mkdtempSync("/tmp/truepoint-desktop-"),
    ready: false,
    variables: {},
    compositor: null,
    sockets: [],
  };
  record.variables = desktopVariables(person, folder, record);
  writeRecord(folder, record);

  const watchdog = spawn("/bin/sh", ["-c", 'read -r _; exec "$0" "$1" "$2"', process.execPath, sweeperEntry, folder], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const watchdogEnded = once(watchdog, "exit");
  try {
    takeTag(record.tag);
    await run(order, person, record, () => onReady(true));
  } finally {
    await sweep(folder, record);
    watchdog.kill();
    await watchdogEnded;
  }
}

function requirePrograms(person: Host): void {
  const missing = missingPrograms(person, ownDesktopPrograms);
  if (!missing.some(({ essential }) => essential)) return;
  throw new TruepointError("unsupported", `A desktop of the agent's own lacks ${withPurposes(missing)}.`, {
    fix: howToInstall(person, missing),
  });
}

/** Gets an empty folder and its lock. False where another keeper runs that desktop. */
async function claim(folder: string): Promise<boolean> {
  let claimed = false;
  const settled = await pollUntil(async () => {
    makePrivateFolder(folder);
    if (!lockDesktop(folder)) return (await runningAt(folder)) !== null;
    claimed = listFolder(folder).length === 1;
    if (!claimed) await sweep(folder, readRecord(folder));
    return claimed;
  }, startMs);
  if (settled) return claimed;
  throw new TruepointError("timeout", `Another process is still starting or stopping ${basename(folder)}.`, {
    fix: "Try again, or choose another name.",
  });
}

async function run(
  { folder, held }: KeeperOrder,
  person: Host,
  record: DesktopRecord,
  onReady: () => void,
): Promise<void> {
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const ended = once(ending.signal, "abort");
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, end);

  const holders = new Set<Readable>();
  const hold = (stream: Readable): void => {
    holders.add(stream);
    stream.resume().once("close", () => holders.delete(stream) && held && holders.size === 0 && end());
  };
  if (held) hold(process.stdin);
  const server = createServer((socket) =>
    socket
      .on("error", () => {})
      .once("data", (data) => {
        if ((String(data) as KeeperRequest) === "stop") return end();
        if (ending.signal.aborted) return void socket.destroy();
        hold(socket);
        socket.write("held");
      }),
  );
  await once(server.listen(keeperSocket(folder)), "listening");

  // logind removes the runtime directory at the last logout, and nobody could stop the desktop after that.
  const isThere = (): boolean => existsSync(recordFile(folder));
  const save = (): void => {
    const sockets = socketsOf(processesTagged(record.tag)).filter((path) => !path.startsWith(`${folder}/`));
    record.sockets = [...new Set([...record.sockets, ...sockets])];
    record.ready = !ending.signal.aborted;
    if (isThere()) writeRecord(folder, record);
  };
  await startSession(person, folder, record, end);
  const watchers: FSWatcher[] = [
    watch(folder, () => isThere() || end()),
    // An app that dies with the compositor cannot be asked afterwards which sockets were its own.
    watch("/tmp", (event, name) => {
      if (event !== "rename") return;
      // A full disk is no reason to end the desktop.
      isSocket(join("/tmp", name ?? ""))
        .then((yes) => yes && record.ready && save())
        .catch(() => {});
    }),
  ];
  save();
  onReady();
  await ended;
  for (const watcher of watchers) watcher.close();
  save();
}
