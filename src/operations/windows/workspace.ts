import type { WorkspaceResult } from "../../contract/element-results.js";
import type { Request } from "../../contract/operations.js";
import type { Workspace } from "../../desktops/desktop.js";
import type { Context } from "../context.js";
import { windowResult } from "./window-result.js";
import { waitFor } from "./window-verbs.js";

/** Where workspaces are a fixed row, each also goes by its number. */
export function isCalled(workspaces: readonly Workspace[], actual: string | null | undefined, given: string): boolean {
  return (
    actual === given ||
    (workspaces.every(({ name }) => name !== given) &&
      workspaces[Number(given) - 1]?.name === actual &&
      !/^\d+$/.test(actual ?? ""))
  );
}

export async function workspace(context: Context, { name }: Request<"workspace">): Promise<WorkspaceResult> {
  const { windows } = context.services.desktop;
  if (name !== undefined) context.services.gate.access.require(null);
  const before = await windows.workspaces();
  let workspaces = before;
  const active = (): string[] => workspaces.filter((each) => each.active).map((each) => each.name);
  const already = name === undefined || active().includes(name);
  let shown = already;
  if (name !== undefined && !already) {
    await context.services.gate.showWorkspace(name);
    shown = await waitFor(context, async () => {
      workspaces = await windows.workspaces();
      return active().some((each) => isCalled(before, each, name));
    });
    await waitFor(context, async () => !(await context.services.gate.scene()).surfaces.some(({ moving }) => moving));
  }
  const seen = shown ? `workspace ${active().join(", ")} is shown` : null;
  return { ...windowResult(context, "workspace", { window: null, seen, already }), workspaces };
}
