import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import { type Role, rowRoles } from "../../contract/roles.js";
import { named } from "../../targeting/query/match.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf } from "../../targeting/tree/naming.js";

export const choiceRoles = new Set<Role>([...rowRoles, "menuitem", "menuitemradio", "radio", "tab"]);
const maxOffered = 40;
/** What an error has seen last if there was nothing to choose from. */
export const noChoices = "None.";

export const choicesAmong = (nodes: Element[]): Promise<Element[]> =>
  filterAsync(nodes, async (each) => choiceRoles.has(await each.role()));

export async function uniqueChoice(choices: Element[], name: string): Promise<Element> {
  return onlyOf(await named(choices, name), choices, name, "option");
}

/** The one of `alike`, which are those of the choices that go by the name. An error calls each a `noun`. */
export async function onlyOf(alike: Element[], choices: Element[], name: string, noun: string): Promise<Element> {
  // A row and its first cell have one name.
  const matches = alike.filter((each) => !alike.some((outer) => outer !== each && each.within(outer.node)));
  if (matches[0] && matches.length === 1) return matches[0];
  const offered = matches.length > 0 ? matches : choices;
  const names = await Promise.all(
    offered.slice(0, maxOffered).map(async (each) => JSON.stringify((await nameOf(each)).slice(0, 80))),
  );
  const details = {
    fix: `Give the whole name of one ${noun}. Where several have one name, click the one that you mean.`,
    lastObserved:
      names.length > 0 ? `${[...new Set(names)].join(", ")}${offered.length > maxOffered ? ", ..." : "."}` : noChoices,
  };
  throw matches.length > 0
    ? new TruepointError("ambiguous_target", `More than one ${noun} matches ${JSON.stringify(name)}.`, details)
    : new TruepointError("no_match", `No ${noun} matches ${JSON.stringify(name)}.`, details);
}
