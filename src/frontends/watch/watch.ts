import { sleep } from "../../base/time.js";
import type { JournalEntry } from "../../contract/journal.js";
import { desktopFolder } from "../../desktops/own/folders.js";
import { requireRunning, runningAt } from "../../desktops/own/record.js";
import { startVnc } from "../../own-desktop/vnc.js";
import { JournalReader } from "../../service/record/journal-reader.js";
import { connectToService } from "../client/connect.js";
import type { ServiceConnection } from "../client/connection.js";
import type { Switch } from "../client/pause.js";
import { actSummary } from "../text/journal.js";
import { serveView } from "./server.js";
import type { ViewState } from "./state.js";

export interface WatchOptions {
  readonly control: boolean;
  readonly port: number;
  readonly signal: AbortSignal;
  readonly onReady: (url: string) => void;
}

const actsShown = 30;
/** A desktop that stops takes its service and its VNC server along, and may be a moment later in saying so. */
const stoppingMs = 500;

/** Serves a desktop's live view, until `signal` is aborted or the desktop stops. */
export async function watchDesktop(caller: NodeJS.ProcessEnv, name: string, options: WatchOptions): Promise<void> {
  const { control, port, signal, onReady } = options;
  const record = await requireRunning(caller, name);
  const latestActs = actsOf(new JournalReader(record.inherited, name), record.startedAt);

  // The person's input goes in only while the agent is paused, so the pause begins first and ends last.
  const connect = async (): Promise<ServiceConnection> => {
    const connection = await connectToService({ ...caller, TRUEPOINT_DESKTOP: name }, "any build");
    if (control) await connection.call({ operation: "control" });
    return connection;
  };
  let service = await connect();
  const endings: (() => unknown)[] = [() => service.close()];
  async function state(operation: Switch | "paused" = "paused"): Promise<ViewState> {
    const { paused } = (await service.call({ operation })) as { paused: boolean };
    return { name, control, paused, acts: latestActs() };
  }
  const hasStopped = async (): Promise<boolean> => {
    await sleep(stoppingMs);
    return (await runningAt(desktopFolder(caller, name)))?.pid !== record.pid;
  };

  try {
    const vnc = await startVnc(record, control);
    endings.push(vnc.stop);
    const view = await serveView({ vncSocket: vnc.socket, state }, port);
    endings.push(view.close);
    onReady(view.url);

    const aborted = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
    while (!signal.aborted) {
      const failure = await Promise.race([aborted, vnc.ended, service.closed]);
      if (failure) throw failure;
      // The service was replaced or has crashed, and the new one does not know who has control.
      if (!signal.aborted) service = await connect();
    }
  } catch (error) {
    if (!(await hasStopped())) throw error;
  } finally {
    for (const end of endings.toReversed()) await end();
  }
}

/** The journal also has the acts of earlier desktops of that name. */
function actsOf(journal: JournalReader, since: number): () => ViewState["acts"] {
  let latest: JournalEntry[] = [];
  return () => {
    latest = [...latest, ...journal.read().filter(({ time }) => Date.parse(time) >= since)].slice(-actsShown);
    return latest.map((entry) => ({ time: entry.time, text: actSummary(entry), effect: entry.effect })).toReversed();
  };
}
