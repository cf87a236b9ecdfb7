import { isTimeout } from "../accessibility/peer.js";
import { quirks } from "../accessibility/quirks.js";
import { TruepointError } from "../contract/errors.js";
import type { Scope } from "../contract/options.js";
import type { Warning } from "../contract/results.js";
import type { Query } from "../contract/target.js";
import type { Surface } from "../desktops/desktop.js";
import { bind, type Frame } from "./bind.js";
import { blocks, modalAmong, modalOver } from "./blockers.js";
import { objection, requirePermitted } from "./guard.js";
import { match } from "./match.js";
import type { Placed } from "./placed.js";
import { settledWalk } from "./settle.js";
import type { Sight } from "./sight.js";

export interface Found {
  readonly matches: Placed[];
  readonly complete: boolean;
  readonly unresponsive: string[];
  /** One for each window that could not be searched. */
  readonly warnings: Warning[];
}

type LeftOut = "unresponsive" | "ambiguous_window" | "modal_dialog";

type Reading =
  | { readonly outcome: "read"; readonly nodes: Placed[]; readonly complete: boolean }
  | { readonly outcome: LeftOut; readonly window: Surface }
  | { readonly outcome: "no_tree"; readonly window: Surface; readonly fix: string };

const generalFix =
  "Restart Chromium and Electron apps with --force-renderer-accessibility, and Firefox with GNOME_ACCESSIBILITY=1. Some apps have no tree at all; a click on a point still works.";

export async function search(sight: Sight, query: Query, scope: Scope, anyControl: boolean): Promise<Found> {
  const windows = permitted(sight, await inScope(sight, scope));
  const readings = await Promise.all(windows.map((window) => read(sight, window, scope)));
  const empty = readings.filter((reading) => reading.outcome === "no_tree");
  if (empty[0] && empty.length === readings.length) {
    throw new TruepointError("accessibility_not_enabled", `${noControls(empty[0].window)}.`, { fix: empty[0].fix });
  }

  const trees = readings.filter((reading) => reading.outcome === "read");
  const windowsThatAre = (outcome: LeftOut): Surface[] =>
    readings.flatMap((reading) => (reading.outcome === outcome ? reading.window : []));
  return {
    matches: await match(
      trees.flatMap(({ nodes }) => nodes),
      query,
      anyControl,
    ),
    complete: trees.every(({ complete }) => complete),
    unresponsive: [...new Set(windowsThatAre("unresponsive").map(({ app }) => app))],
    warnings: [
      ...empty.map(({ window, fix }) => ({ kind: "no_tree", message: `${noControls(window)}. ${fix}` })),
      ...windowsThatAre("modal_dialog").map(({ id }) => ({
        kind: "modal_dialog",
        message: `Window ${id} was left out: it is behind a dialog.`,
      })),
      ...windowsThatAre("ambiguous_window").map(({ id }) => ({
        kind: "ambiguous_window",
        message: `Window ${id} was left out: it cannot be told from its twin until one of them has had the focus.`,
      })),
    ],
  };
}

/** Windows that are off limits are left out, unless they are all that there is. */
function permitted({ senses: { guard } }: Sight, windows: Surface[]): Surface[] {
  const kept = windows.filter(({ app }) => !objection(guard, app));
  if (windows[0] && kept.length === 0) requirePermitted(guard, windows[0]);
  return kept;
}

const noControls = ({ app, title }: Surface): string =>
  `${JSON.stringify(title)} (${app}) shows no controls to accessibility`;

async function read(sight: Sight, window: Surface, scope: Scope): Promise<Reading> {
  try {
    const frame = await bind(sight, window);
    if (frame === "ambiguous_window") return { outcome: frame, window };
    if (frame === "no_tree") return { outcome: frame, window, fix: generalFix };
    if (scope.window === undefined && (await modalOver(frame))) return { outcome: "modal_dialog", window };
    return await readFrame(frame);
  } catch (error) {
    if (isTimeout(error)) return { outcome: "unresponsive", window };
    throw error;
  }
}

async function readFrame(frame: Frame): Promise<Reading> {
  const { nodes, complete } = await settledWalk(frame);
  const fix = quirks[frame.toolkit].switchedOnBy;
  if (fix && nodes.length === 1) return { outcome: "no_tree", window: frame.window, fix };
  const modal = await modalAmong(nodes);
  return { outcome: "read", nodes: nodes.filter((placed) => !blocks(modal, placed)), complete };
}

const isScoped = ({ app, pid, window }: Scope): boolean => (app ?? pid ?? window) !== undefined;

/** For a point or a ref, which need no search, a scope says where they are expected to be. */
export async function requireInScope(sight: Sight, window: Surface | null, scope: Scope): Promise<void> {
  if (window) requirePermitted(sight.senses.guard, window);
  if (!isScoped(scope) || (await inScope(sight, scope)).some((each) => each === window)) return;
  const place = window ? `in window ${window.id} (${window.app})` : "in no window";
  throw new TruepointError("no_match", `The target is ${place}, outside the scope that was given.`, {
    fix: "Leave out the app, pid or window, or take a new screenshot.",
  });
}

async function inScope(sight: Sight, scope: Scope): Promise<Surface[]> {
  const { app, pid, window: id } = scope;
  if (!isScoped(scope)) return sight.windows.filter(({ visible }) => visible);
  const given = sight.windows.filter((window) => (id ?? window.id) === window.id && (pid ?? window.pid) === window.pid);
  const windows = app === undefined ? given : await ofApp(sight, given, app.toLowerCase());
  if (windows.length > 0) return windows;
  const wanted = Object.entries({ app, pid, id }).filter(([, value]) => value !== undefined);
  throw new TruepointError(
    "no_match",
    `No window has ${wanted.map(([key, value]) => `the ${key} ${JSON.stringify(value)}`).join(" and ")}.`,
    { fix: "See `truepoint windows` and `truepoint apps`." },
  );
}

/** By the desktop's name for the app, and failing that by the name it gives itself. */
async function ofApp(sight: Sight, windows: Surface[], wanted: string): Promise<Surface[]> {
  const exact = windows.filter(({ app }) => app.toLowerCase() === wanted);
  if (exact.length > 0) return exact;
  const partial = windows.filter(({ app }) => app.toLowerCase().includes(wanted));
  if (partial.length > 0) return partial;
  const names = await Promise.all(
    windows.map(async (window) => {
      const frame = await bind(sight, window).catch(() => "no_tree" as const);
      return typeof frame === "string" ? "" : (await frame.app.identity()).name.toLowerCase();
    }),
  );
  return windows.filter((_, index) => names[index]?.includes(wanted));
}
