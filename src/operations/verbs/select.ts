import { filterAsync } from "../../base/async.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Element } from "../../targeting/tree/element.js";
import { nameOf, statesOf } from "../../targeting/tree/naming.js";
import { readWindow } from "../../targeting/tree/read-window.js";
import { choiceRoles, choicesAmong, uniqueChoice } from "./choices.js";
import { chooseOption } from "./drop-down.js";
import { type ElementHandle, unsupportedVerb } from "./element-handle.js";
import { press } from "./states.js";

const isChosen = async (element: Element): Promise<boolean> =>
  (await statesOf(element)).some((state) => state === "selected" || state === "checked");

/** With a name, the target is what holds the choice. */
export async function select(handle: ElementHandle, name: string | undefined): Promise<ActResult> {
  const { element } = handle;
  const [dropDown] = await filterAsync(element.lineage, async (each) => (await each.role()) === "combobox");
  if (dropDown === element && name !== undefined) return chooseOption(handle, name);
  if (dropDown && dropDown !== element) return chooseOption(await handle.onto(dropDown), await nameOf(element));
  if (name !== undefined) {
    const inside = (await readWindow(element.frame)).nodes.filter(
      (each) => each !== element && each.within(element.node),
    );
    return select(await handle.onto(await uniqueChoice(await choicesAmong(inside), name)), undefined);
  }

  const role = await element.role();
  if (!choiceRoles.has(role))
    throw await unsupportedVerb(element, "cannot itself be selected", "Give the name of an option in it as the value.");
  // In an open menu, selected means only that the pointer or the keyboard is on it.
  if (element.space.popup || role === "menuitem") return press(handle);
  if (await isChosen(element)) return handle.already("it was already selected");
  const last = await press(handle);
  const chosen = await handle.waitFor(isChosen);
  return chosen ? handle.conclude(last, { kind: "state", detail: "it is now selected" }, "") : last;
}
