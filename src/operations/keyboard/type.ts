import { TruepointError } from "../../contract/errors.js";
import { parseArguments, type Request } from "../../contract/operations.js";
import type { TypeResult } from "../../contract/results/acts.js";
import { listRoles, type Role, rowRoles } from "../../contract/roles.js";
import { parseTarget } from "../../contract/target.js";
import { parseNumber } from "../../contract/verbs.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Surface } from "../../desktops/desktop.js";
import { focusedWindow } from "../../desktops/scene.js";
import { piecesForField, piecesOf } from "../../input/text.js";
import { rangeOf } from "../../targeting/tree/content.js";
import { isCanvas } from "../../targeting/tree/naming.js";
import { type Context, refreshContext } from "../context.js";
import { click } from "../pointer/click.js";
import { aimInScope, pointOf, resolveElement } from "../targets/resolve.js";
import { ElementHandle } from "../verbs/element-handle.js";
import { focus } from "../verbs/focus.js";
import { setNumeric } from "../verbs/numbers.js";
import { enterText, fieldIn, noReplacing, notFocused, takesNoText } from "../verbs/text.js";
import { key } from "./key.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { typePieces } from "./type-pieces.js";

/** In these, the keys that would clear a field select every item and delete it. */
const selectsItems = new Set<Role>([...rowRoles, ...listRoles]);

/** `type` with all its options. */
export async function typeInto(first: Context, request: Request<"type">): Promise<TypeResult> {
  const { into, text, replace } = request;
  const pieces = piecesOf(text);
  if (into === undefined && !replace) return typePieces(first, pieces, request);
  const target = into === undefined ? null : parseTarget(into);
  if (target && target.form !== "point") {
    const [named, context] = await resolveElement(first, target, request, "usable");
    const handle = await ElementHandle.on(context, named, false);
    if (await isCanvas(named)) return typeOnCanvas(handle, text, replace);
    // A spin button takes its text for its value only once the focus has left it.
    const number =
      replace && (await named.role()) === "spinbutton" && (await rangeOf(named)) ? parseNumber(text) : null;
    if (number === null) return enterText(handle, text, replace);
    const set = await setNumeric(handle, number);
    return { ...set, method: set.route === "action" ? "set" : "typed" };
  }

  const keyboard = target ? null : await KeyboardFocus.take(first, request);
  const context = keyboard?.context ?? first;
  const { element, window } = target
    ? await aimInScope(first, pointOf(first, target.pixel), request)
    : { element: await keyboard?.element(context.cache, true), window: keyboard?.window };
  if (element && (await fieldIn(element)))
    return enterText(await ElementHandle.on(context, element, false), text, replace);
  if (replace && isTerminal(window ?? null)) throw noReplacing();
  if (replace && element && selectsItems.has(await element.role())) {
    throw new TruepointError("text_not_supported", `This ${await element.role()} has no text to replace.`, {
      fix: "Name a field or a cell with `into`.",
    });
  }
  return typeWithoutField(context, request, window ?? null);
}

/** A word processor may draw its page itself. A click would move its cursor. */
async function typeOnCanvas(handle: ElementHandle, text: string, replace: boolean): Promise<TypeResult> {
  if (replace) throw takesNoText("A canvas does not tell its text, so that cannot be replaced");
  if ((await focus(handle)).effect !== "confirmed") throw notFocused();
  return handle.type(piecesOf(text));
}

/** Where accessibility shows no field, as in an app without a tree. */
async function typeWithoutField(
  first: Context,
  { into, text, replace }: Request<"type">,
  aimedAt: Surface | null,
): Promise<TypeResult> {
  let context = first;
  const after = async (step: Promise<unknown>): Promise<void> => {
    await step;
    context = await refreshContext(context);
  };
  if (into !== undefined) await after(click(context, parseArguments("click", { target: into, route: "raw" })));
  // A desktop that does not say which window is at a point tells it by the focus.
  const window = aimedAt ?? focusedWindow(context.cache.scene);
  if (replace && isTerminal(window)) throw noReplacing();
  for (const chord of replace ? ["ctrl+a", "BackSpace"] : [])
    await after(key(context, parseArguments("key", { chord })));
  // A terminal has no other control for a tab to lead to.
  return typePieces(context, isTerminal(window) ? piecesOf(text) : piecesForField(text, false), {});
}
