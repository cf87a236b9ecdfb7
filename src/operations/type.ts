import { typedIn } from "../accessibility/focus-hints.js";
import { TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { Evidence, TypeResult } from "../contract/results.js";
import { piecesOf } from "../input/text.js";
import type { Context } from "./context.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { byRawInput } from "./outcome.js";
import { Typist } from "./typist.js";

export async function type(first: Context, request: Request<"type">): Promise<TypeResult> {
  const pieces = piecesOf(request.text);
  const { desktop } = first.services;
  const { channel } = await desktop.input("keys");
  if (channel.holdsKeys) {
    throw new TruepointError("invalid_arguments", "A key is still down, and would change the text.", {
      fix: "Release it first, with `key` and its `up` option.",
    });
  }
  const focus = await KeyboardFocus.take(first, request);
  // The click that chose the field may still be on its way.
  await focus.idle();
  const [layout, composing, element] = await Promise.all([
    channel.layout(),
    desktop.composing(),
    focus.element(focus.context.sight, true),
  ]);
  if (element) typedIn.add(element.node.peer);
  const typist = new Typist(focus, channel, layout, composing);
  const send = (): Promise<Evidence[]> => typist.enter(pieces, element);
  const otherwise = "click the field first";
  const result = await byRawInput(focus.context, focus.aimAt(element), {
    channel,
    reason: "keyboard_only",
    otherwise,
    send,
  });
  const { method, warnings } = typist;
  const inserted = method === "set" && ({ route: "action", via: "InsertText", reason: "not_on_layout" } as const);
  return { ...result, ...inserted, ...(method === "pasted" && { reason: "not_on_layout" }), warnings, method };
}
