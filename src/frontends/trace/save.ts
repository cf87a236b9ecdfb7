import { renameSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, TruepointError } from "../../contract/errors.js";
import type { TraceStore } from "../../service/record/trace-store.js";
import { pageOf, shownTrace, type Viewer } from "./page.js";
import { planOf } from "./plan.js";

export interface SavedTrace {
  path: string;
  calls: number;
  bytes: number;
  /** What the page lacks. */
  notes: string[];
  plan?: { path: string; steps: number; secrets: string[]; caveats: string[] };
}

/** Writes the page and the plan, and only then gives up the trace. `missed` calls could not be written down. */
export function saveTrace(
  store: TraceStore,
  viewer: Viewer,
  files: { page: string; plan?: string },
  missed = 0,
): SavedTrace {
  // A look may end before an act that began earlier.
  const calls = store.calls().sort((a, b) => a.at - b.at);
  const notes = [
    ...store.notes(),
    ...(missed > 0 ? [`${missed} calls are missing: they could not be written to the disk.`] : []),
  ];
  const page = pageOf(shownTrace(store, calls, notes), viewer);
  const saved: SavedTrace = {
    path: write(files.page, page),
    calls: calls.length,
    bytes: Buffer.byteLength(page),
    notes,
  };
  if (files.plan !== undefined) {
    const { plan, ...rest } = planOf(calls);
    saved.plan = { path: write(files.plan, `${JSON.stringify(plan, null, 2)}\n`), steps: plan.steps.length, ...rest };
  }
  store.remove();
  return saved;
}

/** A file of that name stays as it is unless the new one is whole. It shows the screen, so only its owner may read it. */
function write(file: string, text: string): string {
  const path = resolve(file);
  const draft = `${path}.${process.pid}.new`;
  try {
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, path);
    return path;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).syscall !== "open") rmSync(draft, { force: true });
    throw new TruepointError("platform", `Cannot write ${path}: ${messageOf(cause)}.`, {
      fix: "The trace is kept. Make room on the disk or choose another path, and run `truepoint trace stop` again.",
      cause,
    });
  }
}
