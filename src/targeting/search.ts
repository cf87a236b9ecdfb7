import { isTimeout } from "../accessibility/peer.js";
import { quirks } from "../accessibility/quirks.js";
import { atspiRole } from "../accessibility/roles.js";
import { TruepointError } from "../contract/errors.js";
import type { Scope } from "../contract/options.js";
import type { Warning } from "../contract/results.js";
import type { Query } from "../contract/target.js";
import type { Surface } from "../desktops/desktop.js";
import type { Frame } from "./bind.js";
import { blocks, modalAmong, modalOver } from "./blockers.js";
import { requirePermitted } from "./guard.js";
import { match } from "./match.js";
import type { Placed } from "./placed.js";
import { inScope, permitted } from "./scope.js";
import { settledWalk } from "./settle.js";
import { frameOf } from "./shell.js";
import type { Sight } from "./sight.js";

export { requireInScope } from "./scope.js";

/** What some surfaces show. */
export interface Contents {
  /** Surface by surface, in the order of their trees. */
  readonly nodes: Placed[];
  readonly complete: boolean;
  readonly unresponsive: string[];
  /** One for each window that could not be searched. */
  readonly warnings: Warning[];
  /** The error to give when none of them has a tree. */
  readonly treeless: TruepointError | null;
}

export interface Found extends Contents {
  readonly matches: Placed[];
}

/** Whether to read what a modal dialog blocks: nothing of it, windows but not their blocked parts, or all. */
export type Reach = "unblocked" | "windows" | "all";

type LeftOut = "unresponsive" | "ambiguous_window" | "modal_dialog";

type Reading =
  | { readonly outcome: "read"; readonly nodes: Placed[]; readonly complete: boolean }
  | { readonly outcome: LeftOut; readonly window: Surface }
  | { readonly outcome: "no_tree"; readonly window: Surface; readonly fix: string };

const generalFix =
  "Restart Chromium and Electron apps with --force-renderer-accessibility, and Firefox with GNOME_ACCESSIBILITY=1. Some apps have no tree at all; a click on a point still works.";

export async function search(sight: Sight, query: Query, scope: Scope, anyControl: boolean): Promise<Found> {
  const contents = await readScope(sight, scope);
  return { ...contents, matches: await match(contents.nodes, query, anyControl) };
}

export async function readScope(sight: Sight, scope: Scope): Promise<Contents> {
  const surfaces = permitted(sight, await inScope(sight, scope));
  const contents = await readSurfaces(sight, surfaces, scope.window === undefined ? "unblocked" : "windows");
  if (contents.treeless) throw contents.treeless;
  return contents;
}

export async function readSurfaces(sight: Sight, surfaces: Surface[], reach: Reach): Promise<Contents> {
  const readings = await Promise.all(surfaces.map((surface) => read(sight, surface, reach)));
  const empty = readings.filter((reading) => reading.outcome === "no_tree");
  const trees = readings.filter((reading) => reading.outcome === "read");
  const windowsThatAre = (outcome: LeftOut): Surface[] =>
    readings.flatMap((reading) => (reading.outcome === outcome ? reading.window : []));
  return {
    nodes: [...new Set(trees.flatMap(({ nodes }) => nodes))],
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
    treeless:
      empty[0] && empty.length === readings.length
        ? new TruepointError("accessibility_not_enabled", `${noControls(empty[0].window)}.`, { fix: empty[0].fix })
        : null,
  };
}

const noControls = ({ app, title }: Surface): string =>
  `${title ? `${JSON.stringify(title)} (${app})` : app} shows no controls to accessibility`;

async function read(sight: Sight, surface: Surface, reach: Reach): Promise<Reading> {
  // An app's menu is in the tree of its window.
  const window = sight.windowOf(surface) ?? surface;
  try {
    const frame = await frameOf(sight, window);
    if (frame === "ambiguous_window") return { outcome: frame, window };
    if (frame === "no_tree") return { outcome: frame, window, fix: generalFix };
    if (reach === "unblocked" && window.kind === "window" && (await modalOver(frame))) {
      return { outcome: "modal_dialog", window };
    }
    const { nodes, complete } = await settledWalk(frame);
    const fix = quirks[frame.toolkit].switchedOnBy;
    if (fix && nodes.length === 1) return { outcome: "no_tree", window, fix };
    await requireNoPrompt(frame, nodes);
    const modal = reach === "all" ? null : await modalAmong(nodes);
    const own = surface.kind === "popup" ? nodes.filter(({ space }) => space.popup) : nodes;
    return { outcome: "read", nodes: own.filter((placed) => !blocks(modal, placed)), complete };
  } catch (error) {
    if (isTimeout(error)) return { outcome: "unresponsive", window };
    throw error;
  }
}

/** GNOME Shell asks for passwords in dialogs of its own, which no name tells from its others. */
async function requireNoPrompt({ window, sight }: Frame, nodes: Placed[]): Promise<void> {
  const roles = window.kind === "panel" ? await Promise.all(nodes.map(({ node }) => node.role())) : [];
  if (roles.includes(atspiRole.passwordText)) requirePermitted(sight.senses.guard, { app: "password-prompt" });
}
