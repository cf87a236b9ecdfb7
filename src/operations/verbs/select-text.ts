import { selectRange } from "../../accessibility/commands.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Toolkit } from "../../targeting/tree/element.js";
import { fieldOf } from "../../targeting/tree/field.js";
import { isPassword } from "../../targeting/tree/naming.js";
import type { ElementHandle } from "./element-handle.js";
import { focus } from "./focus.js";
import { takesNoText } from "./text.js";

/** `value` is words to look for, or `start,end` in characters. Without it, all. */
export async function selectText(handle: ElementHandle, value: string | undefined): Promise<ActResult> {
  const { element } = handle;
  const text = (await isPassword(element)) ? null : await element.node.text(limits.nodeCharacters);
  if (text === null) throw takesNoText(`This ${await element.role()} has no text to select`);
  const offsets = offsetsIn(text, value, element.toolkit);
  // Taking the focus changes a field's selection, so that comes first.
  if (!handle.background && (await fieldOf(element))) await focus(handle);
  const last = await handle.ask("SetSelection", (send, node) => selectRange(send, node, ...offsets));
  if (!last) throw takesNoText(`This ${await element.role()} does not let its text be selected`);
  const selected = await handle.waitFor(async ({ node }) => (await node.selection())?.join() === offsets.join());
  return handle.conclude(last, selected && { kind: "state", detail: "the text is selected" }, "drag across it");
}

function offsetsIn(text: string, value: string | undefined, toolkit: Toolkit): [start: number, end: number] {
  const characters = [...text];
  const lengthOf = (part: string): number => toolkit.textLength(part);
  if (value === undefined) return [0, lengthOf(text)];
  const [start, end] = /^(\d+),(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (start !== undefined && end !== undefined && start < end && end <= characters.length) {
    return [lengthOf(characters.slice(0, start).join("")), lengthOf(characters.slice(0, end).join(""))];
  }
  const at = text.indexOf(value);
  if (at >= 0) return [lengthOf(text.slice(0, at)), lengthOf(text.slice(0, at) + value)];
  throw new TruepointError(
    "no_match",
    `The text, of ${characters.length} characters, does not hold ${JSON.stringify(value)}.`,
    {
      fix: "Give words as `read` shows them, or start,end counted from 0.",
    },
  );
}
