import { mapAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf } from "../../targeting/tree/naming.js";
import type { Context } from "../context.js";
import { onlyOf } from "./choices.js";
import { ElementHandle } from "./element-handle.js";
import { itemDisabled, itemsCalled } from "./menu-items.js";
import { itemsUnder } from "./menu-search.js";
import { opensPopup } from "./states.js";

/** Where no place is known the pointer cannot work a menu, so the last item's action runs with its menus closed. */
export async function chooseUnopened(context: Context, start: Element, names: readonly string[]): Promise<ActResult> {
  let item = start;
  for (const name of names) {
    if (!(await item.enabled())) throw await itemDisabled(item);
    const level = await itemsUnder(item);
    if (level.length === 0) throw await needsOpening(item);
    item = await onlyOf(await itemsCalled(level, name), level, name, `item of ${JSON.stringify(await nameOf(item))}`);
  }
  if (!(await item.enabled())) throw await itemDisabled(item);
  const handle = await ElementHandle.on(context, item, false);
  const isLast = !(await opensPopup(item)) && (await itemsUnder(item)).length === 0;
  const result = isLast && (await handle.action(await item.node.firstAction()));
  if (!result) throw await needsOpening(item);
  return result;
}

async function needsOpening(item: Element): Promise<TruepointError> {
  const names = await mapAsync(await itemsUnder(item), async (each) => JSON.stringify(await nameOf(each)));
  const message = `${JSON.stringify(await nameOf(item))} cannot be opened: this desktop does not say where its windows are.`;
  return new TruepointError(
    "unsupported",
    message,
    names.length > 0
      ? { fix: "Give the path to one of its items.", lastObserved: `${names.join(", ")}.` }
      : { fix: "Use its keys, or take a screenshot and click points." },
  );
}
