import { doAction, selectChild } from "../../accessibility/commands.js";
import { limits } from "../../contract/limits.js";
import type { ActResult } from "../../contract/results.js";
import type { Role } from "../../contract/roles.js";
import { valueOf } from "../../targeting/content.js";
import { named } from "../../targeting/match.js";
import { fold, nameOf, statesOf, those } from "../../targeting/naming.js";
import type { Placed } from "../../targeting/placed.js";
import { scrollOf } from "../../targeting/scroll-position.js";
import { settledWalk } from "../../targeting/settle.js";
import { type Hands, unfit } from "../hands.js";
import { choicesAmong, theChoice } from "./choices.js";
import { expand, press } from "./states.js";
import { fieldIn } from "./text.js";

const listRoles = new Set<Role>(["menu", "list", "listbox"]);
const mostPages = 200;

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

export async function choose(hands: Hands, name: string): Promise<ActResult> {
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
    last = await hands.ask("SelectChild", (send, node) => selectChild(send, node, index));
  } else if (option?.space.document && toolkit === "chromium") {
    const index = (await option.node.actions()).indexOf("select");
    last =
      index < 0
        ? null
        : await hands.ask("select", async (send) => (await doAction(send, option.node, index)) === "accepted");
  }
  // In Qt, GTK 4 and Firefox, selecting a row of the list does not commit it.
  if (!last && option && !(await fieldIn(hands.placed))) last = await openAndStep(hands, listed, option);
  if (!last) [last, wanted] = await openAndSeek(hands, wanted);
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
  /** The index of the option that has the focus, or -1. */
  readonly at: number;
  /** How far down a GTK 4 list is scrolled, in per cent; null if all of it shows. */
  readonly scrolled: number | null;
}

type Turn = (holds: (page: Page) => boolean) => Promise<Page>;

/** For a drop-down that lists no options until it is open. */
async function openAndSeek(hands: Hands, name: string): Promise<[ActResult, string]> {
  const isGtk4 = hands.placed.frame.toolkit === "gtk4";
  const before = new Set((await settledWalk(hands.placed.frame)).nodes.map(({ node }) => node.id));
  const pageThat: Turn = async (holds) => {
    let page: Page = { options: [], names: [], at: -1, scrolled: null };
    await hands.comesTo(async () => {
      hands.forget();
      const { nodes } = await settledWalk((await hands.element()).frame);
      // A page's own drop-down is no popup, and its options may be anywhere.
      const fresh = nodes.filter(({ space, node }) => space.popup || !before.has(node.id));
      const options = await choicesAmong(fresh);
      const [names, states, positions] = await Promise.all([
        Promise.all(options.map(nameOf)),
        Promise.all(options.map(statesOf)),
        isGtk4 ? Promise.all(fresh.map(scrollOf)) : [],
      ]);
      const at = isGtk4 ? states.findIndex((each) => each.includes("focused")) : -1;
      page = { options, names, at, scrolled: positions.find((position) => position?.y !== undefined)?.y ?? null };
      return options.length > 0 && holds(page);
    });
    return page;
  };

  await expand(hands, true);
  try {
    const page = await leafThrough(hands, name, await pageThat(({ at }) => !isGtk4 || at >= 0), pageThat);
    const option = await theChoice(page.options, name);
    const whole = await nameOf(option);
    const last = page.at < 0 ? await press(await hands.onto(option)) : await stepTo(hands, page, option, pageThat);
    return [{ ...last, reason: "as_a_person" }, whole];
  } catch (error) {
    await expand(hands, false).catch(() => {});
    throw error;
  } finally {
    hands.forget();
  }
}

const current = ({ names, at }: Page): string | undefined => names[at];

async function stepTo(hands: Hands, page: Page, option: Placed, pageThat: Turn): Promise<ActResult> {
  const index = page.options.indexOf(option);
  if (index !== page.at) await hands.key(index > page.at ? "Down" : "Up", Math.abs(index - page.at));
  const isOnIt = (now: Page): boolean => current(now) === page.names[index];
  if (isOnIt(await pageThat(isOnIt))) return hands.key("Return");
  throw await unfit(hands.placed, "did not move to that option", "Expand it, and click the option.");
}

/** GTK 4 lists only the rows that are in view, so a long list is turned a page at a time until the very name shows. */
async function leafThrough(hands: Hands, name: string, first: Page, pageThat: Turn): Promise<Page> {
  const hasIt = ({ names }: Page): boolean => names.some((each) => fold(each) === fold(name));
  if (first.scrolled === null || first.at < 0 || hasIt(first)) return first;
  let page = first;
  if (page.scrolled !== 0) {
    await hands.key("Home");
    page = await pageThat(({ scrolled, at }) => scrolled === 0 && at === 0);
  }
  const seen = new Map<string, Placed>();
  for (let turns = 0; turns < mostPages; turns++) {
    if (hasIt(page)) return page;
    const last = page;
    last.options.forEach((option, index) => seen.set(last.names[index] ?? "", option));
    if (last.scrolled === 100) break;
    // To the last row in view, and on by less than a page.
    await hands.key("Down", Math.max(1, 2 * last.options.length - last.at - 4));
    page = await pageThat((now) => now.at >= 0 && now.scrolled !== last.scrolled);
    if (page.scrolled === last.scrolled) break;
  }
  const whole = await nameOf(await theChoice([...seen.values()], name));
  return fold(whole) === fold(name) ? page : leafThrough(hands, whole, page, pageThat);
}
