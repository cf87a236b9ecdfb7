// A program of its own, which the watchdog runs after the service has died with something down.
import type { Down } from "../../input/channel.js";
import { discoverDesktop } from "../discovery/discover.js";
import { openDesktop } from "../registry.js";

const desktop = await openDesktop(await discoverDesktop(process.env));
try {
  const { channel } = await desktop.input("keys");
  await channel.release(JSON.parse(process.argv[2] ?? "") as Down);
} finally {
  await desktop.close();
}
