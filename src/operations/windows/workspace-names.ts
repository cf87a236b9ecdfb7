import type { Workspace } from "../../desktops/desktop.js";

/** Where workspaces are a fixed row, each also goes by its number. */
export function isWorkspaceCalled(
  workspaces: readonly Workspace[],
  actual: string | null | undefined,
  given: string,
): boolean {
  return (
    actual === given ||
    (workspaces.every(({ name }) => name !== given) &&
      workspaces[Number(given) - 1]?.name === actual &&
      !/^\d+$/.test(actual ?? ""))
  );
}
