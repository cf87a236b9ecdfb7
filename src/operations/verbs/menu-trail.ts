import { isDeepStrictEqual } from "node:util";
import { filterAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import { surfaceIn } from "../../desktops/scene.js";
import { readSurfaces } from "../../targeting/query/search.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf, statesOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { ElementHandle } from "./element-handle.js";
import { itemDisabled, type Menus, menusAmong } from "./menu-items.js";
import { openPopup, opensPopup } from "./states.js";

/** How long a menu may take to open or close, and how long it has to stand still. */
const timing = { maxMs: 3000, apartMs: 30 };
/** How long an app is given to follow a key, or to enable the items of a menu that has just opened. */
const reactionMs = 500;

const idsOf = (elements: Element[]): Set<string> => new Set(elements.map(({ node }) => node.id));
const placesOf = (elements: Element[]): unknown[] => elements.map(({ node, box }) => [node.id, box]);

/** The levels of a window's menu that one call opens. It works them with the pointer, as a person does. */
export class MenuTrail {
  /** The items that were showing before the call, and that it leaves so. */
  #before = new Set<string>();
  /** Those of the last look. */
  #items: Element[];
  /** The items of the deepest level. */
  #level: Element[];
  #opened = 0;
  /** Whether the path began at the heading of a submenu that was open. */
  #ledBack = false;
  readonly #headings = new Set<string>();

  /** A menu that is open, and that `start` is not in, is closed. */
  static async from(context: Context, start: Element, { items }: Menus): Promise<MenuTrail> {
    const trail = new MenuTrail(await ElementHandle.on(context, start, false), items);
    // A page may have items that always show.
    trail.#before = idsOf(items.includes(start) ? items : items.filter(({ space }) => !space.popup));
    await trail.#closeLevels(items.length);
    return trail;
  }

  private constructor(
    private readonly start: ElementHandle,
    items: Element[],
  ) {
    this.#items = this.#level = items;
  }

  /** Gives the items of its submenu. */
  async open(item: Element): Promise<Element[]> {
    const whole = await nameOf(item);
    const name = JSON.stringify(whole);
    // A click on an item without a submenu would run it. A button in a popover does not say whether it has one.
    if ((await item.role()) !== "button" && !(await opensPopup(item))) {
      throw new TruepointError("no_match", `The item ${name} has no submenu.`, { fix: "End the path with it." });
    }
    const inside = await filterAsync(this.#items, (each) => isInSubmenuOf(item, each));
    if (inside.length > 0) return (this.#level = inside);
    const earlier = idsOf(this.#items);
    await this.choose(item);
    this.#opened++;
    let last = await this.#itemsBeyond(earlier, item.space.popup ? reactionMs : timing.maxMs);
    if (last.length === 0 && item.space.popup) {
      // A click may only mark the row, or close what the pointer had opened.
      const wasSent = (await hasKeys(item.fresh())) && (await this.start.key("Right"));
      last = await this.#itemsBeyond(earlier, timing.maxMs);
      // Where no item of the submenu can be chosen, that key goes on to the menu bar's next menu.
      if (wasSent && !idsOf(this.#items).has(item.node.id)) last = [];
    }
    if (last.length === 0)
      throw new TruepointError("timeout", `No menu was seen to open from ${name}.`, {
        fix: "Its items may all be disabled. Take a screenshot.",
      });
    // A submenu that slides over its menu is headed by an item of its own name, which leads back.
    const hasSlid = item.space.popup !== null && !idsOf(this.#items).has(item.node.id);
    const [namesake] = hasSlid ? await filterAsync(last, async (each) => (await nameOf(each)) === whole) : [];
    const ledBack = namesake && (namesake !== last[0] || (await namesake.node.states()).has("collapsed"));
    if (ledBack && !this.#ledBack) {
      this.#ledBack = true;
      this.#opened--;
      return this.open(namesake);
    }
    if (namesake) this.#headings.add(namesake.node.id);
    return (this.#level = last.filter((each) => each !== namesake));
  }

  async choose(item: Element): Promise<ActResult> {
    const handle = await this.start.onto(item);
    const isEnabled = (): Promise<boolean> => item.fresh().enabled();
    if (!(await item.enabled()) && !(await handle.services.progress.poll(isEnabled, reactionMs))) {
      throw await itemDisabled(item);
    }
    if (!item.space.popup) return openPopup(handle);
    const { sendings } = handle.services.progress;
    const asAPerson = (result: ActResult): ActResult => ({ ...result, reason: "as_a_person" });
    return handle.click({ route: "raw" }).then(asAPerson, (error: unknown) => {
      const isOutOfReach =
        error instanceof TruepointError && ["off_screen", "no_bounds", "obscured"].includes(error.kind);
      if (!isOutOfReach || handle.services.progress.sendings > sendings) throw error;
      return this.#byKeys(handle, error);
    });
  }

  async close(): Promise<void> {
    if (this.#opened === 0) return;
    await this.#look();
    await this.#closeLevels(this.#opened);
    const title = this.start.element.fresh();
    const isTitle = (await title.role()) === "menuitem" && !title.space.popup;
    if (isTitle && title.toolkit.menuBarKeepsKeys && (await hasKeys(title))) await this.start.key("Escape");
  }

  /** The items that have come, once they stand still. None if none come within `maxMs`. */
  async #itemsBeyond(earlier: Set<string>, maxMs: number): Promise<Element[]> {
    const { progress } = this.start.services;
    const read = async (): Promise<Element[]> => (await this.#look()).filter(({ node }) => !earlier.has(node.id));
    if (!(await progress.poll(async () => (await read()).length > 0, maxMs))) return [];
    const isStill = (before: Element[], now: Element[]): boolean => isDeepStrictEqual(placesOf(before), placesOf(now));
    return (await progress.untilSteady(read, isStill, timing)).last;
  }

  /** Keys reach the end of a menu that is longer than the screen. */
  async #byKeys(handle: ElementHandle, refusal: TruepointError): Promise<ActResult> {
    const { element } = handle;
    const haveKeys = async (items: Element[]): Promise<boolean> => (await filterAsync(items, hasKeys)).length > 0;
    // A click may open a submenu and leave the keys with its menu.
    const outer = this.#items.filter((each) => !this.#level.includes(each));
    if ((await haveKeys(outer)) && !(await haveKeys(this.#level))) await handle.key("Right");
    for (let left = this.#level.length; left >= 0; left--) {
      await handle.services.idleness.until([element.frame.window], reactionMs);
      if (await hasKeys(element.fresh())) return { ...(await handle.key("Return")), reason: "as_a_person" };
      await handle.key("Down");
    }
    throw refusal;
  }

  /** A key is sent only while a menu is seen to be open, since one too many could close a dialog. */
  async #closeLevels(most: number): Promise<void> {
    const extra = (items: Element[]): Set<string> => idsOf(items.filter(({ node }) => !this.#before.has(node.id)));
    // Escape may close all levels at once.
    const staysOpen = this.start.element.space.popup !== null;
    for (let left = most, open = extra(this.#items); left > 0 && open.size > 0; left--) {
      const before = open;
      await (staysOpen
        ? this.#leaveSubmenu(this.#items.filter(({ node }) => before.has(node.id)))
        : this.start.key("Escape"));
      const hasChanged = async (): Promise<boolean> => !isDeepStrictEqual((open = extra(await this.#look())), before);
      if (!(await this.start.services.progress.poll(hasChanged, timing.maxMs))) return;
    }
  }

  async #leaveSubmenu(items: Element[]): Promise<void> {
    const heading = items.find(({ node }) => this.#headings.has(node.id));
    if (heading) return void (await this.choose(heading));
    const { window } = this.start.element.frame;
    await this.start.key("Left");
    await this.start.services.idleness.until([window], reactionMs);
    // A submenu may stay for as long as the keys are on the item that opened it.
    const showing = idsOf(await this.#look());
    if (items.every(({ node }) => showing.has(node.id))) await this.start.key("Up");
  }

  async #look(): Promise<Element[]> {
    this.start.forget();
    const { cache } = await this.start.look();
    const window = surfaceIn(cache.scene, this.start.element.frame.window);
    const read = await readSurfaces(cache, window ? [window] : [], { modalPolicy: "all", derive: menusAmong });
    return (this.#items = read.result.items);
  }
}

/** A submenu's window may be listed beside its menu's, so this goes by the app's own tree. */
async function isInSubmenuOf(opener: Element, item: Element): Promise<boolean> {
  const parent = await item.node.parent();
  const above = [parent, await parent?.parent()];
  return item !== opener && (item.within(opener.node) || above.some((node) => node?.id === opener.node.id));
}

async function hasKeys(item: Element): Promise<boolean> {
  return (await statesOf(item)).some((state) => state === "focused" || state === "selected");
}
