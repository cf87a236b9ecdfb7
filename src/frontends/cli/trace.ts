import { readFileSync } from "node:fs";
import { builtFile } from "../../base/package.js";
import { shellWord } from "../../base/shell.js";
import { asTruepointError, TruepointError } from "../../contract/errors.js";
import type { StoppedTrace } from "../../service/protocol.js";
import { TraceStore } from "../../service/record/trace-store.js";
import { connectToService } from "../client/connect.js";
import { requireWritable } from "../client/pictures.js";
import { type Line, printable } from "../text/lines.js";
import { type SavedTrace, saveTrace } from "../trace/save.js";

/** The page has each call's own. */
const maxCaveats = 10;

export async function startTrace(json: boolean): Promise<void> {
  await (await connectToService(process.env)).call({ operation: "trace_start" });
  console.log(json ? JSON.stringify({ tracing: true }) : "Tracing. `truepoint trace stop FILE.html` writes the page.");
}

export async function stopTrace(page: string, plan: string | undefined, json: boolean): Promise<void> {
  requireFile(page, /\.html?$/i, ".html");
  if (plan !== undefined) requireFile(plan, /\.json$/i, ".json");
  const [script, style] = ["js", "css"].map((ending) =>
    readFileSync(builtFile(`trace-viewer/viewer.${ending}`), "utf8"),
  ) as [string, string];
  const { store, missed } = await stopped(process.env);
  const saved = saveTrace(store, { script, style }, { page, plan }, missed);
  console.log(json ? JSON.stringify(saved) : printable(savedLines(saved)));
}

function requireFile(path: string, pattern: RegExp, ending: string): void {
  if (pattern.test(path)) return requireWritable(path);
  throw new TruepointError("invalid_arguments", `${JSON.stringify(path)} does not end in ${ending}.`, {
    fix: "Write it as `truepoint trace stop FILE.html --plan FILE.json`.",
  });
}

/** A desktop may have ended before its trace is written, as an agent's own does with its agent. */
async function stopped(env: NodeJS.ProcessEnv): Promise<{ store: TraceStore; missed: number }> {
  const connection = await connectToService(env).catch((error: unknown) => {
    if (asTruepointError(error).kind === "no_desktop") return null;
    throw error;
  });
  const answer = (await connection?.call({ operation: "trace_stop" })) as StoppedTrace | undefined;
  if (answer?.folder) return { store: new TraceStore(answer.folder), missed: answer.missed };

  const kept = TraceStore.all(env);
  const [only, second] = kept.filter(({ desktop }) => desktop === (env.TRUEPOINT_DESKTOP || desktop));
  if (!connection && only && !second) return { store: only, missed: 0 };
  const choices = kept.map(({ desktop }) => `--desktop ${shellWord(desktop)}`).join(" or ");
  throw new TruepointError("invalid_arguments", "This desktop has no trace.", {
    fix: choices ? `For another desktop's, add ${choices}.` : "Begin one with `truepoint trace start`.",
  });
}

function savedLines({ path, calls, bytes, notes, plan }: SavedTrace): Line[] {
  const { caveats = [], secrets = [] } = plan ?? {};
  return [
    `${path}: ${calls} ${calls === 1 ? "call" : "calls"}, ${(bytes / 2 ** 20).toFixed(1)} MB`,
    ...notes.map((note) => `  ${note}`),
    plan && `${plan.path}: ${plan.steps} ${plan.steps === 1 ? "step" : "steps"}`,
    secrets.length > 0 &&
      `  Text that may be a password was left out: it went into a password field, or where the app shows no field. To run the plan, give it in ${secrets.join(", ")}, or write it in place of each «secret».`,
    ...caveats.slice(0, maxCaveats).map((caveat) => `  ${caveat}`),
    caveats.length > maxCaveats && `  ... and ${caveats.length - maxCaveats} more, which the page shows`,
  ];
}
