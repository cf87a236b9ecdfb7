import { TruepointError } from "../../contract/errors.js";
import type { Workspace } from "../desktop.js";

/** For a desktop whose workspaces are a fixed row. They also go by their numbers, from 1. */
export function indexOfWorkspace(workspaces: readonly Workspace[], name: string): number {
  const named = workspaces.findIndex((workspace) => workspace.name === name);
  const index = named >= 0 ? named : workspaces.findIndex((_, at) => String(at + 1) === name);
  if (index >= 0) return index;
  throw new TruepointError("no_match", `There is no workspace ${JSON.stringify(name)}.`, {
    fix: `Use one of: ${workspaces.map((workspace) => workspace.name).join(", ")}.`,
  });
}

/** A name goes between quotes into a command, in which none of these characters is safe to escape. */
export function plainName(name: string): string {
  if (/^[^\p{Cc}"'\\;,$[\]]{1,100}$/u.test(name) && name === name.trim()) return name;
  throw unusableName(name);
}

export function unusableName(name: string): TruepointError {
  return new TruepointError(
    "invalid_arguments",
    `${JSON.stringify(name)} cannot be given as a workspace's name here.`,
    {
      fix: `Use a number, or a name of at most 100 characters without " ' \\ ; , $ [ ] that is not a keyword of the compositor.`,
    },
  );
}

export function refusedBy(who: string, answer: string | undefined): TruepointError {
  return new TruepointError("platform", `${who} refused: ${JSON.stringify(answer ?? "")}.`, {
    fix: "See `truepoint windows`: the window may have closed.",
    sent: "maybe",
  });
}
