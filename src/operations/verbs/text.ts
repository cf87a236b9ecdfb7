import { caretToEnd, setText } from "../../accessibility/commands.js";
import type { Field } from "../../accessibility/field.js";
import { normalize } from "../../base/spelling.js";
import { TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";
import type { ActResult, TypeResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { surfaceIn } from "../../desktops/scene.js";
import { piecesForField, piecesOf } from "../../input/text.js";
import { innerField, valueOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import { fieldOf } from "../../targeting/tree/field.js";
import { focusIn, hasFocus } from "../../targeting/tree/focused.js";
import { isPassword } from "../../targeting/tree/naming.js";
import { verdict } from "../effects/verdict.js";
import { textDiffers } from "../keyboard/typist.js";
import { bringIntoView } from "../scrolling/scroll-into-view.js";
import { enterDate } from "./dates.js";
import type { ElementHandle } from "./element-handle.js";
import { focus } from "./focus.js";

/** The element itself, or the one field in it, as a drop-down or a spin button has. */
export async function fieldIn(element: Element): Promise<Element | null> {
  const role = await element.role();
  if (role === "terminal" || (await fieldOf(element)) || (await element.toolkit.dateKind(element))) return element;
  return role === "combobox" || role === "spinbutton" ? innerField(element) : null;
}

export function takesNoText(what: string): TruepointError {
  return new TruepointError("text_not_supported", `${what}.`, { fix: "`truepoint find textbox` lists the fields." });
}

export const noReplacing = (): TruepointError =>
  new TruepointError("text_not_supported", "A terminal's text cannot be replaced.", { fix: "Type without replace." });

export const notFocused = (): TruepointError =>
  new TruepointError("focus_changed", "The field did not take the focus, so no key was sent.", {
    fix: "Click it, and type without a target.",
  });

/** Without `replace`, the text goes after what the field holds. The field is left with the focus, for a key to follow. */
export async function enterText(outer: ElementHandle, text: string, replace: boolean): Promise<TypeResult> {
  piecesOf(text);
  const element = await fieldIn(outer.element);
  if (!element) throw takesNoText(`This ${await outer.element.role()} takes no text, or is read-only`);
  const handle = element === outer.element ? outer : await outer.onto(element);
  if ((await element.role()) === "cell" && !element.space.document) return enterInCell(handle, text, replace);
  const dateKind = await element.toolkit.dateKind(element);
  if (dateKind) return enterDate(handle, dateKind, text);
  await requireOwnDateForm(element, text);
  const field = await fieldOf(element);
  if (!field && replace) throw noReplacing();

  const multiLine = (await element.node.states()).has("multiLine");
  const pieces = field ? piecesForField(text, multiLine) : piecesOf(text);
  // In a field of one line, Return is a key.
  const keysFrom = pieces.findIndex(({ key }) => key);
  const [head = { source: "" }] = keysFrom === 0 ? [] : pieces;
  const tail = keysFrom < 0 ? null : pieces.slice(keysFrom);

  const settable = field?.takesInsertions === true;
  if (handle.background && (!settable || tail)) await handle.activate();
  const focused = handle.background
    ? null
    : await focus(handle).catch((error: unknown) =>
        settable && !tail ? unfocused(error) : Promise.reject(error as Error),
      );
  const set = field && settable ? await setIn(handle, field, head.source, replace) : null;
  if (set && !tail) {
    const warnings: Warning[] =
      handle.background || focused?.effect === "confirmed"
        ? []
        : [{ kind: "not_focused", message: "The field did not get the focus." }];
    return { ...set, warnings: [...set.warnings, ...warnings], method: "set" };
  }

  if (focused?.effect !== "confirmed") throw notFocused();
  if (set && tail) {
    const warnings = [...set.warnings, ...(await handle.type(tail)).warnings];
    const evidence = warnings.includes(textDiffers) ? [] : set.evidence;
    return { ...set, ...verdict(evidence, warnings, "click it and type"), method: "set" };
  }
  const moved = field && (await handle.key(replace ? "ctrl+a" : "ctrl+End"));
  if (text === "" && moved) return { ...(replace ? await deleteSelection(handle) : moved), method: "typed" };
  // Return on a selection would not replace it.
  if (replace && pieces[0]?.key) await handle.key("BackSpace");
  const typed = await handle.type(pieces);
  const reason = typed.reason === "keyboard_only" ? "as_a_person" : typed.reason;
  const isUnread = field && multiLine && typed.effect !== "confirmed" && typed.warnings.length === 0;
  return { ...typed, reason, ...(isUnread && (await richTextVerdict(handle, text, replace))) };
}

/** Rich text is spread over its paragraphs, so it is read back as a whole, whatever its spaces and line ends. */
async function richTextVerdict(
  handle: ElementHandle,
  text: string,
  replace: boolean,
): Promise<ReturnType<typeof verdict>> {
  const holds = await handle.waitFor(async () => {
    const held = normalize(String((await valueOf(await handle.reread(), limits.nodeCharacters)).value ?? ""));
    return replace ? held === normalize(text) : held.endsWith(normalize(text));
  });
  return verdict(holds ? [{ kind: "value", detail: "the field holds the text" }] : [], holds ? [] : [textDiffers], "");
}

/** A spin button for a date takes only the form that it shows, and would make another date of any other. */
async function requireOwnDateForm(element: Element, text: string): Promise<void> {
  const iso = /^\d{4}-\d\d-\d\d/;
  if (!iso.test(text) || (await element.role()) !== "spinbutton") return;
  const shown = String((await valueOf(element)).value ?? "");
  if (shown === "" || iso.test(shown)) return;
  throw new TruepointError("invalid_arguments", `This field writes its value as ${JSON.stringify(shown)}.`, {
    fix: "Give the date in that form.",
  });
}

async function deleteSelection(handle: ElementHandle): Promise<ActResult> {
  const last = await handle.key("BackSpace");
  const isEmpty = await handle.waitFor(async ({ node }) => (await node.text(2))?.trim() === "");
  return handle.conclude(
    last,
    isEmpty && { kind: "value", detail: "the field is empty" },
    "click it and delete its text",
  );
}

/**
 * On a spreadsheet's cell, the keys that select a field's text or go to its end work on the whole sheet. So the text goes
 * into the cell's editor, and Return commits it.
 */
async function enterInCell(cell: ElementHandle, text: string, replace: boolean): Promise<TypeResult> {
  const line = text.replace(/(\r\n|[\r\n])$/, "");
  if (/[\t\r\n]/.test(line)) {
    throw new TruepointError("text_not_supported", "A cell takes one line, without tabs.", {
      fix: "To fill several cells, click the first, and type without a target.",
    });
  }
  const { window } = cell.element.frame;
  const focusedEditor = async (): Promise<Element | null> => {
    cell.forget();
    const { cache } = await cell.look();
    const { element } = await focusIn(cache, surfaceIn(cache.scene, window) ?? window, false);
    return element && (await element.role()) !== "cell" && (await fieldOf(element)) ? element : null;
  };
  const other = await focusedEditor();
  if (other && (await editsACell(other, cell.element))) {
    throw new TruepointError("focus_changed", "Another cell is being edited, so no key was sent.", {
      fix: "End that with Return or Escape, or click the cell.",
    });
  }
  await bringIntoView(cell);
  await cell.click();
  let editor = null as Element | null;
  if (await cell.waitFor(hasFocus)) {
    await cell.key("F2");
    await cell.waitFor(async () => (editor = await focusedEditor()) !== null);
  }
  if (!editor) throw takesNoText("This cell did not open for editing");
  const result = await enterText(await cell.onto(editor), line, replace);
  await cell.key("Return");
  return result;
}

/** While a formula is being written, in its cell or in the formula bar, a click on a cell becomes a part of it. */
async function editsACell(field: Element, { parent: table }: Element): Promise<boolean> {
  const isEditor = (await field.role()) === "paragraph" || (table !== null && field.within(table.node));
  return isEditor || (await field.node.text(1)) === "=";
}

/** Text can be set in a field that the pointer cannot reach. */
function unfocused(error: unknown): null {
  const harmless = ["input_unavailable", "off_screen", "no_bounds", "action_not_supported", "unsupported"];
  if (error instanceof TruepointError && harmless.includes(error.kind)) return null;
  throw error;
}

async function setIn(handle: ElementHandle, field: Field, text: string, replace: boolean): Promise<ActResult | null> {
  const element = await handle.current();
  const secret = await isPassword(element);
  const before = replace || secret ? "" : ((await element.node.text(limits.nodeCharacters)) ?? "");
  const last = await handle.ask(replace ? "SetTextContents" : "InsertText", async (send, node) => {
    if (!replace) return (await caretToEnd(send, node)) && (text === "" || field.insert(send, text));
    const done = await setText(send, node, text);
    if (done) await caretToEnd(send, node);
    return done;
  });
  if (!last || secret) return last;
  const wanted = (before + text).slice(0, limits.nodeCharacters);
  const holds = await handle.waitFor(
    async ({ node }) => (await node.text(limits.nodeCharacters))?.replaceAll("\u2029", "\n") === wanted,
  );
  return handle.conclude(
    { ...last, warnings: holds ? [] : [textDiffers] },
    holds && { kind: "value", detail: "the field holds the text" },
    "click it and type",
  );
}
