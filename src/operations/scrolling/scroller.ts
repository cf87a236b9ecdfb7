import { setNumber } from "../../accessibility/commands.js";
import { mapAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import { bottom, centre, grow, intersect, right } from "../../geometry/rect.js";
import { type Axis, cellsAlong } from "../../targeting/placement/cells-in-view.js";
import { textOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { rowsInView } from "../../targeting/tree/table.js";
import type { ElementHandle } from "../verbs/element-handle.js";
import { longestNotch } from "./wheel.js";

/** How far from its list a scroll bar is looked for: on screen in layout units, and in the tree in levels up and down. */
const barReach = { distance: 40, up: 5, down: 6 };
const resting = { apartMs: 30, maxMs: 1000 };
/** How long an app may take to tell of the rows that have come into view. */
const tellsMs = 300;

/** Scrolls a list along one axis: by its scroll bar where it has one that works, and otherwise with the wheel. */
export class Scroller {
  /** How far it is from where it was at first, in its units. */
  travelled = 0;

  static async of(handle: ElementHandle, axis: Axis): Promise<Scroller> {
    return new Scroller(handle, handle.element, axis, await barOf(handle.element, axis));
  }

  private constructor(
    private readonly handle: ElementHandle,
    private readonly list: Element,
    private readonly axis: Axis,
    private bar: Element | null,
  ) {}

  /** How many of its units, a bar's own or notches, go at most so many layout units. */
  unitsWithin(distance: number): number {
    return this.bar ? distance / this.list.space.transform.scale : distance / longestNotch;
  }

  get byWheel(): boolean {
    return this.bar === null;
  }

  /** The cells in view along its axis, as they are now. */
  async line(): Promise<Element[]> {
    const list = this.list.fresh();
    if (await list.unlisted()) return cellsAlong(list, this.axis);
    const rows = await rowsInView(list);
    return this.axis === "y" ? rows.flatMap((row) => row.slice(0, 1)) : (rows.at(-1) ?? []);
  }

  /** Returns how far it went, which is 0 at the end. */
  async move(units: number): Promise<number> {
    const before = await this.#look();
    const asked = await (this.bar ? this.#moveBar(this.bar, units) : this.#turnWheel(units));
    const { progress, idleness } = this.handle.services;
    if (asked === 0) return 0;
    await idleness.until([this.list.frame.window], resting.maxMs);
    if (!(await progress.poll(async () => (await this.#look()) !== before, tellsMs))) {
      // Some bars take a value and scroll nothing.
      if (this.travelled === 0) this.bar = null;
      return 0;
    }
    if (!this.bar)
      await progress.untilSteady(
        () => this.#look(),
        (a, b) => a === b,
        resting,
      );
    this.travelled += asked;
    return asked;
  }

  /** What is at the ends of the view, and where. */
  async #look(): Promise<string> {
    const line = await this.line();
    return JSON.stringify(
      await mapAsync([...line.slice(0, 1), ...line.slice(-1)], async (cell) => [
        cell.box,
        await cell.name(),
        await textOf(cell),
      ]),
    );
  }

  async #moveBar({ node, frame }: Element, units: number): Promise<number> {
    const range = await node.fresh().range();
    if (!range) return 0;
    const wanted = Math.min(
      Math.max(range.value + Math.sign(units) * Math.ceil(Math.abs(units)), range.min),
      range.max,
    );
    await setNumber(this.handle.services.gate.commands(frame.window), node, wanted);
    const moved = ((await node.fresh().range())?.value ?? range.value) - range.value;
    // A spreadsheet's bar ends with its last filled cell, and the wheel goes on from there.
    if (moved === 0 && !this.handle.background && (await this.list.node.states()).has("editable")) this.bar = null;
    return moved;
  }

  async #turnWheel(units: number): Promise<number> {
    await this.handle.activate();
    const shown = await this.list.shownBox();
    const part = shown && intersect(shown, this.list.frame.window.content);
    if (!part) return 0;
    const notches = Math.sign(units) * Math.min(Math.max(1, Math.floor(Math.abs(units))), limits.notches);
    await this.handle.scroll(centre(part), this.axis === "x" ? notches : 0, this.axis === "y" ? notches : 0);
    return notches;
  }
}

async function barOf(list: Element, axis: Axis): Promise<Element | null> {
  const view = await list.shownBox();
  if (!view || list.space.document) return null;
  const near = grow(view, barReach.distance);
  async function below(element: Element, levels: number): Promise<Element[]> {
    const { box } = element;
    if (list.within(element.node) || (box && !intersect(box, near)) || (await element.managesRows())) return [];
    if ((await element.role()) !== "scrollbar") {
      const children = levels > 0 && box ? await element.children() : [];
      return (await mapAsync(children, (child) => below(child, levels - 1))).flat();
    }
    if (!box || !view || (box.width > box.height ? "x" : "y") !== axis) return [];
    const gap = axis === "y" ? box.x - right(view) : box.y - bottom(view);
    return Math.abs(gap) <= barReach.distance ? [element] : [];
  }
  for (const around of list.lineage.slice(1, 1 + barReach.up)) {
    const [bar] = (await mapAsync(await around.children(), (child) => below(child, barReach.down))).flat();
    if (bar) return bar;
  }
  return null;
}
