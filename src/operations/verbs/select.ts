import { selectChild } from "../../accessibility/commands.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ActResult } from "../../contract/results.js";
import { type Role, rowRoles } from "../../contract/roles.js";
import { valueOf } from "../../targeting/content.js";
import { named } from "../../targeting/match.js";
import { fold, nameOf, statesOf, those } from "../../targeting/naming.js";
import type { Placed } from "../../targeting/placed.js";
import { scrollOf } from "../../targeting/scroll-position.js";
import { settledWalk } from "../../targeting/settle.js";
import { type Hands, unfit } from "../hands.js";
import { expand, press } from "./states.js";
import { fieldIn } from "./text.js";

const choiceRoles = new Set<Role>([...rowRoles, "menuitem", "menuitemradio", "radio", "tab"]);
const listRoles = new Set<Role>(["menu", "list", "listbox"]);
const mostPages = 200;
const mostOffered = 20;

const isChosen = async (placed: Placed): Promise<boolean> =>
  (await statesOf(placed)).some((state) => state === "selected" || state === "checked");

/** With a name, the target is what holds the choice. */
export async function select(hands: Hands, name: string | undefined): Promise<ActResult> {
  const { placed } = hands;
  const [dropDown] = await those(placed.lineage, async (each) => (await each.role()) === "combobox");
  if (dropDown === placed && name !== undefined) return choose(hands, name);
  if (dropDown && dropDown !== placed) return choose(await hands.onto(dropDown), await nameOf(placed));
  if (name !== undefined) {
    const inside = (await settledWalk(placed.frame)).nodes.filter(
      (each) => each !== placed && each.within(placed.node),
    );
    return select(await hands.onto(await theChoice(await choicesAmong(inside), name)), undefined);
  }

  const role = await placed.role();
  if (!choiceRoles.has(role))
    throw await unfit(placed, "cannot itself be selected", "Give the name of an option in it as the value.");
  // In an open menu, selected means only that the pointer or the keyboard is on it.
  if (placed.space.popup || role === "menuitem") return press(hands);
  if (await isChosen(placed)) return hands.already("it was already selected");
  const last = await press(hands);
  const chosen = await hands.comesTo(isChosen);
  return chosen ? hands.conclude(last, { kind: "state", detail: "it is now selected" }, "") : last;
}

const choicesAmong = (nodes: Placed[]): Promise<Placed[]> =>
  those(nodes, async (each) => choiceRoles.has(await each.role()));

async function theChoice(choices: Placed[], name: string): Promise<Placed> {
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

/** The options that a closed drop-down lists below itself. GTK 4 has none until it opens. */
async function optionsOf(dropDown: Placed): Promise<Placed[]> {
  const lists = await those(await dropDown.children(), async (each) => listRoles.has(await each.role()));
  const below = await Promise.all(
    lists.map(async (list) => {
      const children = await list.children();
      const options = children.map(async (child) => ((await child.role()) === "group" ? child.children() : [child]));
      return (await Promise.all(options)).flat();
    }),
  );
  return choicesAmong(below.flat());
}

async function choose(hands: Hands, name: string): Promise<ActResult> {
  const { toolkit } = hands.placed.frame;
  const listed = await optionsOf(hands.placed);
  const option = listed.length > 0 ? await theChoice(listed, name) : null;
  let wanted = option ? await nameOf(option) : name;
  const shows = async (dropDown: Placed): Promise<boolean> =>
    fold(String((await valueOf(dropDown)).value ?? "")) === fold(wanted);
  if (await shows(hands.placed)) return hands.already(`it already showed ${JSON.stringify(wanted)}`);
  if (option && !(await option.node.states()).enabled)
    throw await unfit(option, "is disabled", "Choose another option.");

  let last: ActResult | null = null;
  if (option?.parent && toolkit === "gtk3") {
    const index = (await option.parent.children()).indexOf(option);
    last = await hands.ask("SelectChild", (node) => selectChild(node, index));
  } else if (option?.space.document && toolkit === "chromium") {
    const index = (await option.node.actions()).indexOf("select");
    last = index < 0 ? null : await hands.ask("select", () => option.node.doAction(index));
  }
  // In Qt, GTK 4 and Firefox, selecting a row of the list does not commit it.
  if (!last && option && !(await fieldIn(hands.placed))) last = await openAndStep(hands, listed, option);
  if (!last) [last, wanted] = await openAndClick(hands, wanted);
  const shown = await hands.comesTo(shows);
  return hands.conclude(
    last,
    shown && { kind: "value", detail: `it shows ${JSON.stringify(wanted)}` },
    "open it, and click the option",
  );
}

/** Keys reach the end of a long list, and need no exact place for its popup. They pass over what is disabled. */
async function openAndStep(hands: Hands, options: Placed[], option: Placed): Promise<ActResult> {
  const steps = (await those(options, (each) => each.enabled())).indexOf(option);
  const name = await nameOf(option);
  if ((await expand(hands, true)).effect !== "confirmed")
    throw await unfit(hands.placed, "did not open", "Take a screenshot.");
  await hands.key("Home");
  for (let left = steps; left > 0; left -= limits.keyRepeats)
    await hands.key("Down", Math.min(left, limits.keyRepeats));
  const isOnIt = await hands.comesTo(async () => {
    hands.forget();
    const { nodes } = await settledWalk((await hands.element()).frame);
    const shown = await named(await choicesAmong(nodes.filter(({ space }) => space.popup)), fold(name));
    return (await Promise.all(shown.map(statesOf))).flat().some((state) => state === "selected" || state === "focused");
  });
  const last = await hands.key(isOnIt ? "Return" : "Escape");
  if (!isOnIt) throw await unfit(hands.placed, "did not move to that option", "Expand it, and click the option.");
  return { ...last, reason: "as_a_person" };
}

/** What an open drop-down shows of its options. */
interface Page {
  readonly options: Placed[];
  readonly names: string[];
  /** How far down its list is scrolled, in per cent; null if all of it shows. */
  readonly scrolled: number | null;
}

async function openAndClick(hands: Hands, name: string): Promise<[ActResult, string]> {
  const before = new Set((await settledWalk(hands.placed.frame)).nodes.map(({ node }) => node.id));
  async function pageAfter(last: Page | null): Promise<Page> {
    let page: Page = { options: [], names: [], scrolled: null };
    await hands.comesTo(async () => {
      hands.forget();
      const { nodes } = await settledWalk((await hands.element()).frame);
      // A page's own drop-down is no popup, and its options may be anywhere.
      const fresh = nodes.filter(({ space, node }) => space.popup || !before.has(node.id));
      const options = await choicesAmong(fresh);
      const positions = hands.placed.frame.toolkit === "gtk4" ? await Promise.all(fresh.map(scrollOf)) : [];
      const scrolled = positions.find((position) => position?.y !== undefined)?.y ?? null;
      page = { options, names: await Promise.all(options.map(nameOf)), scrolled };
      return options.some(({ placement }) => placement === "exact") && page.names.join() !== last?.names.join();
    });
    return page;
  }

  await expand(hands, true);
  try {
    const option = await leafThrough(hands, name, pageAfter);
    const last = await press(await hands.onto(option));
    return [{ ...last, reason: "as_a_person" }, await nameOf(option)];
  } catch (error) {
    await expand(hands, false).catch(() => {});
    throw error;
  } finally {
    hands.forget();
  }
}

/** GTK 4 lists only the rows that are in view, so a long list is turned a page at a time until the very name shows. */
async function leafThrough(
  hands: Hands,
  name: string,
  pageAfter: (last: Page | null) => Promise<Page>,
): Promise<Placed> {
  let page = await pageAfter(null);
  const hasIt = (): boolean => page.names.some((each) => fold(each) === fold(name));
  if (page.scrolled === null || hasIt()) return theChoice(page.options, name);

  const seen = new Map<string, Placed>();
  for (let turns = 0; !hasIt() && turns < mostPages; turns++) {
    page.options.forEach((option, index) => seen.set(page.names[index] ?? "", option));
    if (turns > 0 && page.scrolled === 100) break;
    const last = page;
    await hands.key(turns === 0 && page.scrolled !== 0 ? "Home" : "Page_Down");
    page = await pageAfter(last);
    if (page.names.join() === last.names.join() && turns > 1) break;
  }
  if (hasIt()) return theChoice(page.options, name);
  const whole = await nameOf(await theChoice([...seen.values()], name));
  if (fold(whole) === fold(name))
    throw await unfit(hands.placed, "did not show that option again", "Expand it, and click the option.");
  return leafThrough(hands, whole, pageAfter);
}
