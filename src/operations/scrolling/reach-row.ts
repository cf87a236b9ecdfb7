import { addressOf, wholeRange } from "../../accessibility/table.js";
import { mapAsync } from "../../base/async.js";
import { normalize } from "../../base/spelling.js";
import { type Address, cellCount, formatAddress } from "../../contract/cells.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import { formatTarget, lastStep, type Query } from "../../contract/target.js";
import type { Axis } from "../../targeting/placement/cells-in-view.js";
import { search } from "../../targeting/query/search.js";
import { textOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { mapRange } from "../../targeting/tree/table.js";
import { type Context, refreshContext } from "../context.js";
import { ElementHandle } from "../verbs/element-handle.js";
import { hasExactMatch, type MissingRow } from "./out-of-view.js";
import { Scroller } from "./scroller.js";

/** Each move corrects the last by what it was seen to do, so a few are enough for any distance. */
const maxMoves = 40;
/** A first guess. */
const notchesPerCell = 1 / 3;
/** The share of its view by which a list is paged, so that no row passes unseen. */
const pageShare = 0.85;

/** Scrolls the lists in turn, until one shows the row. */
export async function reachRow(context: Context, { lists, wanted }: MissingRow, background: boolean): Promise<void> {
  for (const list of lists) {
    const handle = await ElementHandle.on(await refreshContext(context), list, background);
    await handle.requireUnblocked();
    if (await reachIn(handle, wanted)) return;
  }
}

async function reachIn(handle: ElementHandle, wanted: Query | Address): Promise<boolean> {
  if (!("form" in wanted)) return scrollToCell(handle, wanted);
  const address = await addressByText(handle.element, wanted);
  if (address === "unknown") return pageThrough(handle, wanted);
  return address !== null && scrollToCell(handle, address);
}

async function scrollToCell(handle: ElementHandle, address: Address): Promise<true> {
  if ((await scrollToAddress(handle, "y", address.row)) && (await scrollToAddress(handle, "x", address.column)))
    return true;
  throw new TruepointError("off_screen", `No scrolling has brought cell ${formatAddress(address)} into view.`, {
    fix: "Its row or column may be hidden, or very far away. Go there by the app's own means, such as its Name Box, or allow a longer timeout.",
  });
}

/** A table that has addresses tells where a text is, without being scrolled. */
async function addressByText(table: Element, query: Query): Promise<Address | null | "unknown"> {
  const whole = await wholeRange(table.node);
  if (!whole || table.space.document) return "unknown";
  // A spreadsheet has no end to page to.
  if (cellCount(whole) > limits.cells) return (await table.node.states()).has("editable") ? null : "unknown";
  const texts = query.steps.flatMap(({ name, words }) => name ?? words ?? []).map(normalize);
  const { name, words } = lastStep(query);
  const wanted = name === null && words === null ? texts : texts.slice(-1);
  const holds = await mapRange(
    table,
    whole,
    async (cell) => cell !== null && wanted.includes(normalize(await textOf(cell))),
  );
  const found = holds.flatMap((cells, row) => (cells.includes(true) ? { row, column: cells.indexOf(true) } : []));
  if (found.length < 2) return found[0] ?? null;
  const some = found.slice(0, 5).map(formatAddress);
  throw new TruepointError("ambiguous_target", `${found.length} rows out of view match ${formatTarget(query)}.`, {
    fix: `Name one by its address, as in cell "${some[0]}". The first are ${some.join(", ")}.`,
  });
}

async function scrollToAddress(handle: ElementHandle, axis: Axis, index: number): Promise<boolean> {
  const scroller = await Scroller.of(handle, axis);
  const key = axis === "y" ? "row" : "column";
  let last: { end: number; units: number } | null = null;
  let unitsPerCell = scroller.byWheel ? notchesPerCell : 1;
  for (let moves = 0; moves < maxMoves; moves++) {
    const addresses = await mapAsync(await scroller.line(), ({ node }) => addressOf(node));
    const shown = addresses.flatMap((address) => address?.[key] ?? []);
    // Frozen rows stay at the top, so it is the far end that tells how far the view has gone.
    const end = shown.at(-1);
    if (shown.includes(index)) return true;
    if (end === undefined || handle.services.progress.remainingMs === 0) return false;
    if (last && end !== last.end) unitsPerCell = Math.abs(last.units / (end - last.end));
    const { byWheel } = scroller;
    const units = await scroller.move((index - end + Math.floor(shown.length / 2) || 1) * unitsPerCell);
    if (scroller.byWheel !== byWheel) [last, unitsPerCell] = [null, notchesPerCell];
    else if (units === 0) return false;
    else last = { end, units };
  }
  return false;
}

/** Down to the end, and then up from where it began. A list that lacks the row is put back. */
async function pageThrough(handle: ElementHandle, query: Query): Promise<boolean> {
  const { progress } = handle.services;
  if (progress.remainingMs === 0) return false;
  const scroller = await Scroller.of(handle, "y");
  const height = (await handle.element.shownBox())?.height ?? 0;
  const scope = { window: handle.element.frame.window.id };
  for (const direction of [1, -1]) {
    for (let byWheel = scroller.byWheel; ; byWheel = scroller.byWheel) {
      if (progress.remainingMs === 0) {
        throw new TruepointError(
          "timeout",
          `The list was scrolled for ${progress.timeoutMs} ms, and has not shown ${formatTarget(query)} yet.`,
          {
            fix: "Repeat the call to go on from here, or allow a longer timeout.",
          },
        );
      }
      const moved = await scroller.move(direction * scroller.unitsWithin(height * pageShare));
      if (moved === 0 && scroller.byWheel === byWheel) break;
      handle.forget();
      if (await hasExactMatch(await search((await handle.look()).cache, query, scope, false), query)) return true;
    }
    if (scroller.travelled !== 0) await scroller.move(-scroller.travelled);
  }
  return false;
}
