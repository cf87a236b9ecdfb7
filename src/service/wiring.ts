import QuickLRU from "quick-lru";
import { Accessibility } from "../accessibility/accessibility.js";
import { durationFrom } from "../contract/duration.js";
import { cursorIsOn } from "../desktops/cursor/setting.js";
import type { Desktop } from "../desktops/desktop.js";
import type { DesktopAddress } from "../desktops/discovery/address.js";
import { type Host, localHost } from "../desktops/host.js";
import { openDesktop } from "../desktops/registry.js";
import { TextReader } from "../imaging/text/reader.js";
import { findTesseract } from "../imaging/text/tesseract.js";
import type { ServiceState } from "../operations/context.js";
import { Subscriptions } from "../operations/events/subscriptions.js";
import { AgentCursor } from "../operations/state/agent-cursor.js";
import { HeldInput } from "../operations/state/held-input.js";
import { Pacing } from "../operations/state/pacing.js";
import { Apps } from "../policy/apps.js";
import type { Backends } from "../policy/gate.js";
import { BareWindows, withBareFallback } from "../targeting/binding/bare.js";
import { useToolkits } from "../targeting/binding/choose-toolkit.js";
import { Refs } from "../targeting/refs/refs.js";
import { unmeasured } from "../toolkits/generic/unmeasured.js";
import * as profiles from "../toolkits/registry.js";
import { remedyFor } from "../toolkits/remedies.js";
import type { Recorders } from "./calls.js";
import { type ServiceFiles, version } from "./protocol.js";
import { appendToJournal } from "./record/journal-file.js";
import { Journal } from "./record/journal.js";
import { recordedName, recordFolder } from "./record/places.js";
import { TraceStore } from "./record/trace-store.js";
import { Tracer } from "./record/tracer.js";
import { refCounter } from "./ref-counter.js";

/** How long an app may take to answer one call. */
const appTimeoutMs = 2000;

export interface Wiring {
  readonly services: ServiceState;
  readonly backends: Backends;
  close(): Promise<void>;
}

export async function wire(address: DesktopAddress, files: ServiceFiles): Promise<Wiring & { record: Recorders }> {
  const backend = await openDesktop(address);
  const accessibility = new Accessibility(
    process.env,
    durationFrom(process.env, "TRUEPOINT_APP_TIMEOUT") ?? appTimeoutMs,
  );
  const [name, folder] = [recordedName(address), recordFolder(process.env)];
  const record = {
    journal: new Journal(name, (entry) => appendToJournal(folder, entry)),
    tracer: new Tracer(name, TraceStore.of(folder, name), files.tracing),
  };
  const textReader = new TextReader(() => findTesseract(process.env));
  return { ...assemble(backend, accessibility, localHost(address), refCounter(files.refs), textReader), record };
}

/** Puts the service together around its backends. */
export function assemble(
  backend: Desktop,
  accessibility: Accessibility,
  host: Host,
  nextRef: () => number,
  textReader: TextReader,
): Wiring {
  useToolkits({ generic: unmeasured, all: Object.values(profiles), remedyFor });
  // Listening starts now, so that no menu opens unseen. A failure is reported by whatever needs the bus.
  accessibility.applications().catch(() => {});

  const cursor = new AgentCursor(backend.ring, () => cursorIsOn(process.env));
  const desktop = cursor.hiddenFrom(withBareFallback(backend, new BareWindows(accessibility)));
  const apps = new Apps(host, accessibility);
  const services: ServiceState = {
    version,
    desktop,
    accessibility,
    apps,
    textReader,
    refs: new Refs(nextRef),
    pairedFrames: new QuickLRU({ maxSize: 1000 }),
    pacing: new Pacing(),
    held: new HeldInput(),
    cursor,
    subscriptions: new Subscriptions(),
  };
  const close = async (): Promise<void> => {
    accessibility.close();
    textReader.close();
    await cursor.close();
    await desktop.close();
  };
  return { services, backends: { desktop, host, apps }, close };
}
