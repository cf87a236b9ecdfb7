import type { Field, Reading } from "../../accessibility/field.js";
import { focusedNodes } from "../../accessibility/focus-hints.js";
import { publicRole } from "../../accessibility/roles.js";
import { Progress } from "../../base/progress.js";
import { asTruepointError, TruepointError } from "../../contract/errors.js";
import type { TypeResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { rowRoles } from "../../contract/roles.js";
import { type PasteWay, pasteWay } from "../../desktops/apps/terminals.js";
import { chordCodes, parseChord } from "../../input/chord.js";
import type { Layout, Stroke } from "../../input/layout.js";
import { lengthOf, type Piece } from "../../input/text.js";
import type { Element } from "../../targeting/tree/element.js";
import { fieldOf } from "../../targeting/tree/field.js";
import { hasFocus } from "../../targeting/tree/focused.js";
import { refreshContext, type Services } from "../context.js";
import type { KeyboardFocus } from "./keyboard-focus.js";
import { requirePastable, withClipboard } from "./paste.js";
import { type ReadBack, awaitText, readField } from "./read-back.js";

/** The focus and the lock are checked before each group. It also fits the kernel's buffer for a keyboard. */
const strokesPerCheck = 4;
/** A compositor disconnects an app that falls too far behind, so after this many keys the app gets to catch up. */
export const strokesPerPause = 48;
const timeoutMs = { readBack: 1000, paste: 3000 };

export const textDiffers: Warning = {
  kind: "text_differs",
  message: "The field does not hold the text as it was sent. It may have changed, indented, cut or refused it.",
};

/** The same failure, saying how much had been sent. */
export function stoppedAfter(error: unknown, done: number, total: number, things: string): unknown {
  if (done === 0) return error;
  const { kind, message, ...details } = asTruepointError(error).toJSON();
  return new TruepointError(kind, `${message} ${done} of ${total} ${things} had been sent.`, details);
}

/** The control that has the focus at some point of the text. */
interface Target {
  readonly element: Element | null;
  readonly field: Field | null;
  /** Whether Return, and Tab, are characters there. Otherwise they may commit its text or move the focus. */
  readonly takes: Record<"Return" | "Tab", boolean>;
}

/** The part of the text that has gone to one target since that was last read. */
interface Segment {
  readonly target: Target;
  readonly before: Reading | null;
  text: string;
}

/** Gets one text into the focused window: by keys where the layout has them, and else by insertion or a paste. */
export class Typist {
  method: TypeResult["method"] = "typed";
  readonly warnings: Warning[] = [];
  readonly #readBacks: ReadBack[] = [];
  #sent = 0;
  #sentSincePause = 0;

  /** With `only`, no key is sent once that field has lost the focus. */
  constructor(
    private readonly focus: KeyboardFocus,
    private readonly layout: Layout,
    private readonly composing: boolean,
    private readonly only: Element | null,
  ) {}

  /** Whether each part of the text was read back exactly as it was sent. */
  get arrived(): boolean {
    return this.#readBacks.length > 0 && this.#readBacks.every((each) => each === "exact");
  }

  /** `element` has the focus at the start. */
  async enter(pieces: readonly Piece[], element: Element | null): Promise<void> {
    const text = pieces.map(({ source }) => source).join("");
    const { observer } = this.#services;
    const begin = async (target: Target): Promise<Segment> => ({
      target,
      before: await readField(target.field, text),
      text: "",
    });
    let segment: Segment | null = await begin(await targetOf(element));
    await this.#requireSendable(pieces, segment.target);
    try {
      for (const [index, { key, source }] of pieces.entries()) {
        const isLast = index === pieces.length - 1;
        const strokes = key ? [this.#keyOf(key)] : this.#strokesOf(source);
        // A key may have moved the focus. Where no field is known, it is looked for only when that matters.
        segment ??= await begin(await this.#focused(!key && (!strokes || isLast || !!observer)));
        const isText = !key || segment.target.takes[key];
        await observer?.typing(this.focus.context, isText ? source : "", segment.target.element, this.focus.window);
        // After a last Return the text may rightly have gone, as from the box of a chat.
        if (key && (isLast || !segment.target.takes[key])) {
          await this.#readBack(segment);
          segment = null;
        } else segment.text += source;
        if (strokes) await this.#type(key ? [source] : [...source], strokes);
        else await this.#insertOrPaste(source, (segment as Segment).target);
      }
      if (segment) await this.#readBack(segment, true);
    } catch (error) {
      throw stoppedAfter(error, this.#sent, lengthOf(text), "characters");
    }
  }

  /** Refuses before the first key what would fail half way. */
  async #requireSendable(pieces: readonly Piece[], first: Target): Promise<void> {
    for (const key of new Set(pieces.flatMap(({ key }) => key ?? []))) this.#keyOf(key);
    if (first.field?.takesInsertions || pieces.every(({ key, source }) => key || this.#strokesOf(source))) return;
    const { selection } = await this.#pasteWay(first);
    await requirePastable(await this.#services.gate.clipboard(), selection);
  }

  get #services(): Services {
    return this.focus.context.services;
  }

  #keyOf(name: string): Stroke {
    const codes = chordCodes(parseChord(name), this.layout);
    return { code: codes.at(-1) ?? 0, shifts: codes.slice(0, -1) };
  }

  /** Null for a run that keys cannot give, which a tab or a line end in it makes it too. */
  #strokesOf(run: string): Stroke[] | null {
    if (this.composing || /[\t\r\n]/.test(run)) return null;
    const strokes = [...run].map((character) => this.layout.strokeOf(character));
    return strokes.every((stroke) => stroke !== undefined) ? strokes : null;
  }

  async #focused(search: boolean): Promise<Target> {
    if (!this.focus.isAccessible) return targetOf(null);
    await this.#waitForApp();
    return targetOf(await this.focus.element((await refreshContext(this.focus.context)).cache, search));
  }

  /** `sources` has the part of the text that each stroke stands for. */
  async #type(sources: string[], strokes: Stroke[]): Promise<void> {
    for (let at = 0; at < strokes.length; at += strokesPerCheck) {
      await this.#press(strokes.slice(at, at + strokesPerCheck));
      this.#sent += lengthOf(sources.slice(at, at + strokesPerCheck).join(""));
    }
  }

  async #press(strokes: Stroke[]): Promise<void> {
    if (this.#sentSincePause >= strokesPerPause) await this.#waitForApp();
    if (this.only && !(await keepsFocus(this.only))) {
      throw new TruepointError("focus_changed", "The field has lost the focus.", {
        fix: "Take a screenshot. To type on wherever the focus goes, type without naming a field.",
      });
    }
    await this.focus.keyboard.type(strokes);
    this.#sentSincePause += strokes.length;
  }

  async #waitForApp(): Promise<void> {
    await this.focus.idle();
    this.#sentSincePause = 0;
  }

  async #insertOrPaste(run: string, target: Target): Promise<void> {
    const { field, element } = target;
    const { gate } = this.#services;
    // An insertion would overtake the keys before it.
    if (this.#sentSincePause > 0) await this.#waitForApp();
    await this.focus.keyboard.require();
    if (element && (await field?.insert(gate.commands(element.frame.window), run))) {
      if (this.method === "typed") this.method = "set";
      this.#sent += lengthOf(run);
      return;
    }
    const { selection, chord } = await this.#pasteWay(target);
    const before = await readField(field, run);
    const warnings = await withClipboard(await gate.clipboard(), selection, run, async () => {
      // The app has to have heard of the new content before the chord, and to have read it before the old is back.
      await this.#waitForApp();
      await this.#press([this.#keyOf(chord)]);
      this.#sent += lengthOf(run);
      // If a stop cut this short, the app would paste what the person had copied.
      const unstoppable = new Progress(new AbortController().signal, 0);
      if ((await awaitText(unstoppable, field, before, run, timeoutMs.paste)) === "unknown")
        await this.#services.idleness.until([this.focus.window], timeoutMs.paste, unstoppable);
    });
    this.method = "pasted";
    this.#warn(...warnings);
  }

  async #pasteWay({ element }: Target): Promise<PasteWay> {
    return pasteWay(this.focus.window, (await element?.role()) === "terminal");
  }

  /** At the text's end, the field may be one that its first keys have opened, as a file dialog's location is. */
  async #readBack({ target, before, text }: Segment, atEnd = false): Promise<void> {
    if (text === "" || this.#readBacks.includes("differs")) return;
    const field = target.field ?? (await this.#focused(atEnd)).field;
    const { progress } = this.#services;
    if (field) await this.#waitForApp();
    let found = await awaitText(progress, field, before, text, timeoutMs.readBack);
    if (found === "completed") {
      // Return would accept it, as a spreadsheet's does the rest of a cell above.
      await this.#press([this.#keyOf("Delete")]);
      const dropped = async (): Promise<boolean> =>
        (found = await awaitText(progress, field, before, text, 0)) !== "completed";
      if (!(await progress.poll(dropped, timeoutMs.readBack))) found = "differs";
    }
    this.#readBacks.push(found);
    if (found === "differs") this.#warn(textDiffers);
  }

  #warn(...warnings: Warning[]): void {
    this.warnings.push(...warnings.filter(({ kind }) => !this.warnings.some((known) => known.kind === kind)));
  }
}

async function targetOf(element: Element | null): Promise<Target> {
  const field = element && (await fieldOf(element));
  const multiLine = field !== null && (await field.node.states()).has("multiLine");
  return { element, field, takes: { Return: multiLine, Tab: multiLine && !element?.space.document } };
}

/** A list of suggestions takes the focus in name only, and leaves the keys to its field. */
async function keepsFocus({ node }: Element): Promise<boolean> {
  if (await hasFocus({ node: node.fresh() })) return true;
  const holders = await Promise.all((await focusedNodes(node.peer)).map(async (each) => publicRole(await each.role())));
  return holders.some((role) => rowRoles.has(role) || role === "menuitem");
}
