import { TruepointError } from "../../contract/errors.js";
import type { Evidence, TypeResult } from "../../contract/results/acts.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Piece } from "../../input/text.js";
import { aimWithoutPoint } from "../../targeting/routing/aim.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { ifBusy, verdict } from "../effects/verdict.js";
import { describeAim } from "../targets/describe.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { Typist } from "./typist.js";

/** Types at the focus. With `only`, that has to stay on this field. */
export async function typePieces(
  first: Context,
  pieces: readonly Piece[],
  where: { window?: string },
  only: Element | null = null,
): Promise<TypeResult> {
  const focus = await KeyboardFocus.take(first, where);
  const { keyboard, context } = focus;
  if (keyboard.holdsKeys) {
    throw new TruepointError("invalid_arguments", "A key is still down, and would change the text.", {
      fix: "Release it first, with `key` and its `up` option.",
    });
  }
  // The click that chose the field may still be on its way.
  await focus.idle();
  const [layout, composing, element] = await Promise.all([
    keyboard.layout(),
    context.services.desktop.composing(),
    focus.element(context.cache, true),
  ]);
  const typist = new Typist(focus, layout, composing, only);
  const aim = aimWithoutPoint(focus.window, element);
  const described = await describeAim(context, aim, false);
  await typist.enter(pieces, element);
  // The next act may be an action, which must not overtake the keys.
  await element?.node.peer.roundTrip().catch(() => {});

  const { method, warnings, arrived } = typist;
  const evidence: Evidence[] = arrived ? [{ kind: "value", detail: "the field holds the text" }] : [];
  const outcome = verdict(evidence, [...warnings, ...ifBusy(aim)], "click the field first");
  const isUnreadTerminal = !element && outcome.warnings.length === 0 && !arrived && isTerminal(focus.window);
  // Not refused: a desktop may give the keys to something that it does not list.
  const { grab, surfaces } = context.cache.scene;
  const isAstray = grab === null && !surfaces.some(({ focused }) => focused);
  return {
    ...described,
    ...(method === "set" ? { route: "action", via: "InsertText" } : { route: "raw", via: keyboard.name }),
    reason: method === "typed" ? "keyboard_only" : "not_on_layout",
    ...outcome,
    ...(isUnreadTerminal && { escalation: "It was sent. `read window` gives what the terminal shows." }),
    ...(isAstray && { escalation: "No window had the focus. Name the field with `into`, or its `window`." }),
    method,
  };
}
