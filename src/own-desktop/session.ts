import { type ChildProcess, spawn } from "node:child_process";
import { openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lastLines } from "../base/files.js";
import { pollUntil } from "../base/time.js";
import { TruepointError } from "../contract/errors.js";
import { isListening } from "../desktops/discovery/sockets.js";
import {
  type Command,
  reportCommand,
  sessionBusCommand,
  swayCommand,
  swayConfig,
  swayDisplays,
  takeReport,
} from "../desktops/own/headless.js";
import { xwayland } from "../desktops/own/programs.js";
import { type DesktopRecord, writeRecord } from "../desktops/own/record.js";
import type { Host } from "../installer/host.js";
import { prepareApps } from "../setup/own-desktop/prepare.js";
import { startMs } from "./protocol.js";

/** Each app gets the whole screen, under a row of tabs. */
const layout = "workspace_layout tabbed\nfocus_follows_mouse no\n";
const reportName = "displays";

/** Starts the compositor and the session bus, and completes the record. `onEnd` is called when either has ended. */
export async function startSession(
  person: Host,
  folder: string,
  record: DesktopRecord,
  onEnd: () => void,
): Promise<void> {
  const logFile = join(folder, "desktop.log");
  const log = openSync(logFile, "a", 0o600);
  let failure: string | null = null;

  function start([program, args, extra]: Command, cwd: string): ChildProcess {
    const end = (why: string): void => {
      failure ??= `${program} ${why}`;
      onEnd();
    };
    return spawn(program, args, { cwd, env: { ...record.variables, ...extra }, stdio: ["ignore", "ignore", log] })
      .on("error", ({ message }) => end(`could not be run (${message})`))
      .on("exit", (code, signal) => end(`ended with ${signal ?? `status ${code}`}`));
  }

  async function until(what: string, isReady: () => boolean | Promise<boolean>): Promise<void> {
    const inTime = await pollUntil(() => failure !== null || isReady(), startMs);
    if (inTime && failure === null) return;
    throw new TruepointError("platform", `The desktop did not start: ${failure ?? `${what} did not answer`}.`, {
      fix: "Mend what its last words name. `truepoint doctor` checks that its programs are installed.",
      lastObserved: lastLines(logFile),
    });
  }

  const config = join(folder, "sway.conf");
  const hasXwayland = person.which(xwayland.name) !== null;
  writeFileSync(config, layout + swayConfig(record.screen, hasXwayland, reportCommand(reportName)));
  record.compositor = start(swayCommand(config), folder).pid ?? null;
  prepareApps(person, folder, record.profile);
  await until("sway", () => {
    const displays = takeReport(join(folder, reportName), swayDisplays);
    Object.assign(record.variables, displays);
    return displays !== null;
  });
  writeRecord(folder, record);

  // The bus comes second, so that the apps which it starts know the displays.
  start(sessionBusCommand(record.variables.DBUS_SESSION_BUS_ADDRESS ?? ""), person.home);
  await until("the session bus", () => isListening(join(folder, "bus")));
}
