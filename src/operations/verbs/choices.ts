import { TruepointError } from "../../contract/errors.js";
import { type Role, rowRoles } from "../../contract/roles.js";
import { named } from "../../targeting/match.js";
import { fold, nameOf, those } from "../../targeting/naming.js";
import type { Placed } from "../../targeting/placed.js";

export const choiceRoles = new Set<Role>([...rowRoles, "menuitem", "menuitemradio", "radio", "tab"]);
const mostOffered = 20;

export const choicesAmong = (nodes: Placed[]): Promise<Placed[]> =>
  those(nodes, async (each) => choiceRoles.has(await each.role()));

export async function theChoice(choices: Placed[], name: string): Promise<Placed> {
  const alike = await named(choices, fold(name));
  // A row and its first cell have one name.
  const matches = alike.filter((each) => !alike.some((outer) => outer !== each && each.within(outer.node)));
  if (matches[0] && matches.length === 1) return matches[0];
  const offered = matches.length > 0 ? matches : choices;
  const names = await Promise.all(
    offered.slice(0, mostOffered).map(async (each) => JSON.stringify((await nameOf(each)).slice(0, 80))),
  );
  const details = {
    fix: "Give the whole name of one option.",
    lastObserved: `${names.join(", ") || "No options"}${offered.length > mostOffered ? ", ..." : "."}`,
  };
  throw matches.length > 0
    ? new TruepointError("ambiguous_target", `${matches.length} options match ${JSON.stringify(name)}.`, details)
    : new TruepointError("no_match", `No option matches ${JSON.stringify(name)}.`, details);
}
