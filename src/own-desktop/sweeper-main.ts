// A program of its own, which clears away a desktop whose keeper has died.
import { existsSync } from "node:fs";
import { pollUntil } from "../base/time.js";
import { isListening } from "../desktops/discovery/sockets.js";
import { keeperSocket } from "../desktops/own/folders.js";
import { readRecord } from "../desktops/own/record.js";
import { startMs } from "./protocol.js";
import { lockDesktop, sweep } from "./sweep.js";

const folder = process.argv[2] ?? "";
await pollUntil(async () => {
  if (!existsSync(folder) || (await isListening(keeperSocket(folder)))) return true;
  if (!lockDesktop(folder)) return false;
  await sweep(folder, readRecord(folder));
  return true;
}, startMs);
