import type { ActResult } from "../../contract/results.js";
import { nameOf, statesOf, those } from "../../targeting/naming.js";
import type { Placed } from "../../targeting/placed.js";
import { settledWalk } from "../../targeting/settle.js";
import { type Hands, unfit } from "../hands.js";
import { choiceRoles, choicesAmong, theChoice } from "./choices.js";
import { choose } from "./drop-down.js";
import { press } from "./states.js";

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
