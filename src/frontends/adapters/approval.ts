import { fileArgument } from "../../contract/operations.js";
import pLimit from "p-limit";
import { TruepointError } from "../../contract/errors.js";
import type { AtResult } from "../../contract/results/acts.js";
import type { Window } from "../../contract/results/common.js";
import { printable, quoted, words } from "../text/lines.js";
import type { Approval, Client } from "../client/client.js";
import { FocusKeeper } from "./focus-keeper.js";
import { askYesOrNo, hasTerminal } from "./terminal.js";

type Aim = Pick<AtResult, "window" | "element">;

/** There is one terminal, however many adapters ask on it. */
const queue = pLimit(1);

export async function askOnTerminal(approval: Approval, client: Client, signal?: AbortSignal): Promise<boolean> {
  if (!hasTerminal()) {
    const what = approval.safetyCheck === undefined ? `This ${approval.operation}` : "The vendor's safety check";
    const bypass = approval.safetyCheck === undefined ? ", or `unattended: true` to act without asking" : "";
    throw new TruepointError("permission_denied", `${what} needs a person's approval, and there is no terminal.`, {
      fix: `Run the program in a terminal, or give it an \`approve\` function${bypass}.`,
    });
  }
  const ask = async (focused: Window | null): Promise<boolean> => {
    // What cannot be looked up is left out of the question; the act itself will say what is wrong.
    const aim = await aimOf(approval, client, focused).catch(() => null);
    return askYesOrNo(questionOf(approval, aim), signal);
  };
  return queue(() => (client instanceof FocusKeeper ? client.around(ask) : ask(null)));
}

/** A point tells a person nothing, so the question names what is there. */
async function aimOf(approval: Approval, client: Client, agents: Window | null): Promise<Aim | null> {
  const { from, into, target = from ?? into, app, pid, window } = approval.arguments;
  if (target !== undefined) return client.answer("at", { target, app, pid, window });
  if (approval.operation !== "key" && approval.operation !== "type") return null;
  const { windows } = await client.answer("windows", {});
  const wanted = window ?? agents?.id;
  return { element: null, window: windows.find(({ id, focused }) => (wanted ? id === wanted : focused)) ?? null };
}

export function questionOf({ operation, arguments: given, safetyCheck }: Approval, aim: Aim | null): string {
  const shown = Object.entries(given).filter(([key]) => key !== fileArgument(operation));
  const { element, window } = aim ?? {};
  return printable([
    safetyCheck !== undefined && `The model's vendor warns: ${safetyCheck}`,
    words("The agent asks for:", operation, shown.length > 0 && JSON.stringify(Object.fromEntries(shown))),
    element && words("  on", element.role, element.name && quoted(element.name)),
    window && words("  in", window.app, quoted(window.title)),
  ]);
}
