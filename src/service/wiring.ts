import { Accessibility } from "../accessibility/accessibility.js";
import { durationFrom } from "../contract/duration.js";
import type { DesktopAddress } from "../desktops/discover.js";
import { openDesktop } from "../desktops/open.js";
import { Held } from "../operations/held.js";
import { Pacing } from "../operations/pacing.js";
import type { Lasting } from "../operations/context.js";
import { Memory } from "../targeting/memory.js";
import { Refs } from "../targeting/refs.js";
import { type ServiceFiles, version } from "./protocol.js";
import { refCounter } from "./ref-counter.js";

/** How long an app may take to answer one call. */
const appTimeoutMs = 2000;

export async function wire(
  address: DesktopAddress,
  files: ServiceFiles,
): Promise<{ services: Lasting; close(): Promise<void> }> {
  const desktop = await openDesktop(address);
  const accessibility = new Accessibility(
    process.env,
    durationFrom(process.env, "TRUEPOINT_APP_TIMEOUT") ?? appTimeoutMs,
  );
  // Listening starts now, so that no menu opens unseen. A failure is reported by whatever needs the bus.
  accessibility.applications().catch(() => {});

  const services: Lasting = {
    version,
    desktop,
    accessibility,
    refs: new Refs(refCounter(files.refs)),
    memory: new Memory(),
    pacing: new Pacing(),
    held: new Held(),
  };
  const close = async (): Promise<void> => {
    accessibility.close();
    await desktop.close();
  };
  return { services, close };
}
