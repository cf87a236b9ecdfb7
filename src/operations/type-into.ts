import { halfDone } from "../contract/errors.js";
import { parseArguments, type Request } from "../contract/operations.js";
import { defaultTimeoutMs } from "../contract/options.js";
import type { TypeResult } from "../contract/results.js";
import { parseTarget } from "../contract/target.js";
import { pasteWay } from "../desktops/terminals.js";
import { piecesOf } from "../input/text.js";
import { click } from "./click.js";
import type { Context } from "./context.js";
import { Hands } from "./hands.js";
import { key } from "./key.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { aimInScope, resolveElement } from "./resolve.js";
import { type } from "./type.js";
import { enterText, fieldIn, noReplacing } from "./verbs/text.js";
import { placeOf } from "./views.js";
import { lookAgain } from "./waiting.js";

/** `type` with all its options. */
export async function typeInto(first: Context, request: Request<"type">): Promise<TypeResult> {
  const { into, text, replace } = request;
  if (into === undefined && !replace) return type(first, request);
  piecesOf(text);
  const target = into === undefined ? null : parseTarget(into);
  if (target && target.form !== "point") {
    const [placed, context] = await resolveElement(
      first,
      target,
      request,
      "usable",
      request.timeoutMs ?? defaultTimeoutMs,
    );
    return (await Hands.on(context, placed, false)).run((hands) => enterText(hands, text, replace));
  }

  const focus = target ? null : await KeyboardFocus.take(first, request);
  const context = focus?.context ?? first;
  const { element, window } = target
    ? await aimInScope(first, placeOf(first.sight.scene, first.view, target.pixel), request)
    : { element: await focus?.element(context.sight, true), window: focus?.window };
  if (element && (await fieldIn(element))) {
    return (await Hands.on(context, element, false)).run((hands) => enterText(hands, text, replace));
  }
  // Only a terminal pastes in another way.
  if (replace && pasteWay(window ?? null, false).chord !== "ctrl+v") throw noReplacing();
  return blindly(context, request);
}

/** Where accessibility shows no field, as in an app without a tree. */
async function blindly(first: Context, { into, text, replace }: Request<"type">): Promise<TypeResult> {
  const view = { view: first.view.token };
  let context = first;
  let sent = false;
  const after = async (step: Promise<unknown>): Promise<void> => {
    await step;
    sent = true;
    context = await lookAgain(context, view);
  };
  try {
    if (into !== undefined)
      await after(click(context, parseArguments("click", { target: into, route: "raw", ...view })));
    for (const chord of replace ? ["ctrl+a", "BackSpace"] : [])
      await after(key(context, parseArguments("key", { chord, ...view })));
    return await type(context, parseArguments("type", { text, ...view }));
  } catch (error) {
    throw sent ? halfDone(error, first.sight.signal) : error;
  }
}
