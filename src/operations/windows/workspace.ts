import type { Request } from "../../contract/operations.js";
import type { WorkspaceResult } from "../../contract/results/acts.js";
import type { Context } from "../context.js";
import { waitFor } from "./wait-for.js";
import { windowResult } from "./window-result.js";
import { isWorkspaceCalled } from "./workspace-names.js";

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
      return active().some((each) => isWorkspaceCalled(before, each, name));
    });
    await waitFor(context, async () => !(await context.services.gate.scene()).surfaces.some(({ moving }) => moving));
  }
  const seen = shown ? `workspace ${active().join(", ")} is shown` : null;
  return { ...windowResult(context, "workspace", { window: null, seen, already }), workspaces };
}
