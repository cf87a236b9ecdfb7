import { filterAsync } from "../../base/async.js";
import { normalize } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Role } from "../../contract/roles.js";
import { named } from "../../targeting/query/match.js";
import { valueOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf, statesOf } from "../../targeting/tree/naming.js";
import { readWindow } from "../../targeting/tree/read-window.js";
import { scrollOf } from "../../targeting/tree/scroll-position.js";
import { choicesAmong, noChoices, uniqueChoice } from "./choices.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";
import { expand, press } from "./states.js";
import { enterText, fieldIn } from "./text.js";

const listRoles = new Set<Role>(["menu", "list", "listbox"]);
const maxPages = 200;

/** The options that a closed drop-down lists below itself. Some have none until they open. */
async function optionsOf(dropDown: Element): Promise<Element[]> {
  const lists = await filterAsync(await dropDown.children(), async (each) => listRoles.has(await each.role()));
  const below = await Promise.all(
    lists.map(async (list) => {
      const children = await list.children();
      const options = children.map(async (child) => ((await child.role()) === "group" ? child.children() : [child]));
      return (await Promise.all(options)).flat();
    }),
  );
  return choicesAmong(below.flat());
}

export async function chooseOption(handle: ElementHandle, name: string): Promise<ActResult> {
  const listed = await optionsOf(handle.element);
  const option = listed.length > 0 ? await uniqueChoice(listed, name) : null;
  let wanted = option ? await nameOf(option) : name;
  const shows = async (dropDown: Element): Promise<boolean> =>
    normalize(String((await valueOf(dropDown)).value ?? "")) === normalize(wanted);
  if (await shows(handle.element)) return handle.already(`it already showed ${JSON.stringify(wanted)}`);
  if (option && !(await option.node.states()).enabled)
    throw await unsupportedVerb(option, "is disabled", "Choose another option.");

  const command = await option?.toolkit.optionCommand(option);
  let last = command ? await handle.ask(command.via, command.run) : null;
  const field = await fieldIn(handle.element);
  if (!last && option && !field) last = await openAndStep(handle, listed, option);
  if (!last) [last, wanted] = await (field ? chooseInField(handle, field, wanted) : openAndSeek(handle, wanted));
  // That the field holds what was typed does not show that the app has taken it.
  const shown = !last.warnings.some(({ kind }) => kind === "not_listed") && (await handle.waitFor(shows));
  return handle.conclude(
    last,
    shown && { kind: "value", detail: `it shows ${JSON.stringify(wanted)}` },
    "open it, and click the option",
  );
}

/** For a drop-down that takes any text. */
async function chooseInField(handle: ElementHandle, field: Element, name: string): Promise<[ActResult, string]> {
  const earlier = String((await valueOf(field, limits.typedCharacters)).value ?? "");
  const type = async (text: string): Promise<ActResult> => {
    await handle.reread();
    return enterText(handle, text, true);
  };
  // A page suggests only what fits the field's text.
  const isFiltered = field.space.document !== null;
  try {
    return await openAndSeek(handle, name, isFiltered ? () => type(name) : undefined);
  } catch (error) {
    if (!(error instanceof TruepointError) || !["no_match", "ambiguous_target"].includes(error.kind)) throw error;
    if (isFiltered) await type(earlier);
    if (isFiltered || error.lastObserved !== noChoices) throw error;
    const message =
      "The app does not tell its options, so the name was entered as text. It may take effect only with Return.";
    return [{ ...(await type(name)), warnings: [{ kind: "not_listed", message }] }, name];
  }
}

/** Keys reach the end of a long list, and need no exact place for its popup. They pass over what is disabled. */
async function openAndStep(handle: ElementHandle, options: Element[], option: Element): Promise<ActResult> {
  const steps = (await filterAsync(options, (each) => each.enabled())).indexOf(option);
  const name = await nameOf(option);
  if ((await expand(handle, true)).effect !== "confirmed")
    throw await unsupportedVerb(handle.element, "did not open", "Take a screenshot.");
  await handle.key("Home");
  for (let left = steps; left > 0; left -= limits.keyRepeats)
    await handle.key("Down", Math.min(left, limits.keyRepeats));
  const isOnIt = await handle.waitFor(async () => {
    const { nodes } = await readWindow((await handle.reread()).frame);
    const shown = await named(await choicesAmong(nodes.filter(({ space }) => space.popup)), name);
    return (await Promise.all(shown.map(statesOf))).flat().some((state) => state === "selected" || state === "focused");
  });
  const last = await handle.key(isOnIt ? "Return" : "Escape");
  if (!isOnIt)
    throw await unsupportedVerb(handle.element, "did not move to that option", "Expand it, and click the option.");
  return { ...last, reason: "as_a_person" };
}

/** What an open drop-down shows of its options. */
interface Page {
  readonly options: Element[];
  readonly names: string[];
  /** The index of the option that has the focus, or -1. */
  readonly at: number;
  /** How far down a paged list is scrolled, in per cent; null if all of it shows. */
  readonly scrolled: number | null;
}

type WaitForPage = (holds: (page: Page) => boolean) => Promise<Page>;

/** For a drop-down that lists no options until it is open. `prepare` is done before it is opened. */
async function openAndSeek(
  handle: ElementHandle,
  name: string,
  prepare?: () => Promise<unknown>,
): Promise<[ActResult, string]> {
  const isPaged = handle.element.toolkit.dropDownIsPaged;
  const before = new Set((await readWindow(handle.element.frame)).nodes.map(({ node }) => node.id));
  const waitForPage: WaitForPage = async (holds) => {
    let page: Page = { options: [], names: [], at: -1, scrolled: null };
    await handle.waitFor(async () => {
      const { nodes } = await readWindow((await handle.reread()).frame);
      // A page's own drop-down is no popup, and its options may be anywhere.
      const fresh = nodes.filter(({ space, node }) => space.popup || !before.has(node.id));
      const options = await choicesAmong(fresh);
      const [names, states, positions] = await Promise.all([
        Promise.all(options.map(nameOf)),
        Promise.all(options.map(statesOf)),
        isPaged ? Promise.all(fresh.map(scrollOf)) : [],
      ]);
      const at = isPaged ? states.findIndex((each) => each.includes("focused")) : -1;
      page = { options, names, at, scrolled: positions.find((position) => position?.y !== undefined)?.y ?? null };
      return options.length > 0 && holds(page);
    });
    return page;
  };

  await prepare?.();
  await handle.current();
  await expand(handle, true);
  try {
    const page = await pageUntilShown(handle, name, await waitForPage(({ at }) => !isPaged || at >= 0), waitForPage);
    const option = await uniqueChoice(page.options, name);
    const whole = await nameOf(option);
    const last = page.at < 0 ? await press(await handle.onto(option)) : await stepTo(handle, page, option, waitForPage);
    return [{ ...last, reason: "as_a_person" }, whole];
  } catch (error) {
    await expand(handle, false).catch(() => {});
    throw error;
  } finally {
    handle.forget();
  }
}

const current = ({ names, at }: Page): string | undefined => names[at];

async function stepTo(
  handle: ElementHandle,
  page: Page,
  option: Element,
  waitForPage: WaitForPage,
): Promise<ActResult> {
  const index = page.options.indexOf(option);
  if (index !== page.at) await handle.key(index > page.at ? "Down" : "Up", Math.abs(index - page.at));
  const isOnIt = (now: Page): boolean => current(now) === page.names[index];
  if (isOnIt(await waitForPage(isOnIt))) return handle.key("Return");
  throw await unsupportedVerb(handle.element, "did not move to that option", "Expand it, and click the option.");
}

/** A list that has only the rows in view is turned a page at a time until the very name shows. */
async function pageUntilShown(
  handle: ElementHandle,
  name: string,
  first: Page,
  waitForPage: WaitForPage,
): Promise<Page> {
  const hasIt = ({ names }: Page): boolean => names.some((each) => normalize(each) === normalize(name));
  if (first.scrolled === null || first.at < 0 || hasIt(first)) return first;
  let page = first;
  if (page.scrolled !== 0) {
    await handle.key("Home");
    page = await waitForPage(({ scrolled, at }) => scrolled === 0 && at === 0);
  }
  const seen = new Map<string, Element>();
  for (let turns = 0; turns < maxPages; turns++) {
    if (hasIt(page)) return page;
    const last = page;
    last.options.forEach((option, index) => seen.set(last.names[index] ?? "", option));
    if (last.scrolled === 100) break;
    // To the last row in view, and on by less than a page.
    await handle.key("Down", Math.max(1, 2 * last.options.length - last.at - 4));
    page = await waitForPage((now) => now.at >= 0 && now.scrolled !== last.scrolled);
    if (page.scrolled === last.scrolled) break;
  }
  const whole = await nameOf(await uniqueChoice([...seen.values()], name));
  return normalize(whole) === normalize(name) ? page : pageUntilShown(handle, whole, page, waitForPage);
}
