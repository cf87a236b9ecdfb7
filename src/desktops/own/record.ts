import { renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { filterAsync } from "../../base/async.js";
import { readText } from "../../base/files.js";
import { TruepointError } from "../../contract/errors.js";
import type { Variables } from "../discovery/address.js";
import { isListening } from "../discovery/sockets.js";
import { desktopFolder, desktopFolders, keeperSocket } from "./folders.js";

/** The one monitor of an own desktop. Its size is in physical pixels. */
export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

/** What a desktop's keeper writes down: enough to reach the desktop, and to clear it away after a crash. */
export interface DesktopRecord {
  readonly version: 1;
  readonly screen: Screen;
  /** In milliseconds since 1970. */
  readonly startedAt: number;
  /** The keeper's. */
  readonly pid: number;
  /** What all its processes carry: see `tag.ts`. */
  readonly tag: number;
  /** The variables that were taken from whoever started it. */
  readonly inherited: Variables;
  /** Where its apps keep their settings. This outlasts the desktop. */
  readonly profile: string;
  /** Its apps' `TMPDIR`. */
  readonly temporary: string;
  /** False while it starts and while it stops. */
  ready: boolean;
  /** All that its programs are given. */
  variables: Variables;
  compositor: number | null;
  /** The sockets that its programs have made outside its folders. */
  sockets: string[];
}

export const recordFile = (folder: string): string => join(folder, "desktop.json");

export function readRecord(folder: string): DesktopRecord | null {
  const text = readText(recordFile(folder));
  const record = text ? (JSON.parse(text) as DesktopRecord) : null;
  if (!record || record.version === 1) return record;
  throw new TruepointError("unsupported", `The desktop ${basename(folder)} was started by a later truepoint.`, {
    fix: "Use that release, or stop the desktop with it.",
  });
}

export function writeRecord(folder: string, record: DesktopRecord): void {
  const file = recordFile(folder);
  writeFileSync(`${file}.new`, JSON.stringify(record), { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

/** Null unless the desktop is ready for use. */
export async function runningAt(folder: string): Promise<DesktopRecord | null> {
  const record = (await isListening(keeperSocket(folder))) ? readRecord(folder) : null;
  return record?.ready ? record : null;
}

export async function runningNames(env: NodeJS.ProcessEnv): Promise<string[]> {
  const running = await filterAsync(desktopFolders(env), async (folder) => (await runningAt(folder)) !== null);
  return running.map((folder) => basename(folder));
}

export async function requireRunning(env: NodeJS.ProcessEnv, name: string): Promise<DesktopRecord> {
  const record = await runningAt(desktopFolder(env, name));
  if (record) return record;
  throw notRunning(name);
}

export function notRunning(name: string): TruepointError {
  return new TruepointError("no_desktop", `No desktop called ${name} is running.`, {
    fix: `Start it with \`truepoint desktop start ${name}\`. \`truepoint desktop list\` names those that run.`,
  });
}
