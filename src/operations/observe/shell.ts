import type { Warning } from "../../contract/results/common.js";
import type { ShellResult, ShellSurface } from "../../contract/results/elements.js";
import { imageRect } from "../../geometry/view.js";
import { shellKindOf, shellSurfaces } from "../../targeting/binding/shell.js";
import type { Context } from "../context.js";
import { list, withTextsCut } from "../targets/describe.js";

const unlisted = { popup: "apps' menus", panel: "launchers, notifications, or bars that reserve no room" } as const;

export function shell({ cache, view, services: { desktop } }: Context): ShellResult {
  const surfaces = shellSurfaces(cache).map((surface) => {
    const { id, app: name, pid, bounds } = surface;
    return withTextsCut<ShellSurface>({ id, kind: shellKindOf(surface), name, pid, bounds: imageRect(view, bounds) });
  });
  const warnings = desktop.blindTo.map((kind): Warning => ({
    kind: "not_listed",
    message: `${desktop.kind} does not list ${unlisted[kind]}.`,
  }));
  return { ...list("surfaces", surfaces), warnings };
}
