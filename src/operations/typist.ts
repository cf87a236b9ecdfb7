import type { Field, Reading } from "../accessibility/field.js";
import { afterSending, asTruepointError, TruepointError } from "../contract/errors.js";
import type { Evidence, TypeResult, Warning } from "../contract/results.js";
import { type PasteWay, pasteWay } from "../desktops/terminals.js";
import type { InputChannel } from "../input/channel.js";
import { chordCodes, parseChord } from "../input/chord.js";
import type { Layout, Stroke } from "../input/layout.js";
import { lengthOf, type Piece } from "../input/text.js";
import { fieldOf } from "../targeting/field.js";
import type { Placed } from "../targeting/placed.js";
import type { KeyboardFocus } from "./keyboard-focus.js";
import { requirePastable, withClipboard } from "./paste.js";
import { arrived, readField } from "./read-back.js";

/** The focus and the lock are checked before each group. It also fits the kernel's buffer for a keyboard. */
const strokesPerCheck = 4;
/** A compositor disconnects an app that falls too far behind, so after this many keys the app gets to catch up. */
export const strokesPerRest = 48;
const patienceMs = { readBack: 1000, paste: 3000 };

/** For `catch`: says how much had been sent. */
export function stoppedAfter(done: number, total: number, things: string): (error: unknown) => never {
  return (error) => {
    if (done === 0) throw error;
    const { kind, message, ...details } = asTruepointError(error).toJSON();
    throw new TruepointError(kind, `${message} ${done} of ${total} ${things} had been sent.`, {
      ...details,
      sent: "yes",
    });
  };
}

/** The control that has the focus at some point of the text. */
interface Target {
  readonly element: Placed | null;
  readonly field: Field | null;
}

/** Gets one text into the focused window: by keys where the layout has them, and else by insertion or a paste. */
export class Typist {
  method: TypeResult["method"] = "typed";
  readonly warnings: Warning[] = [];
  #sent = 0;
  #unrested = 0;

  constructor(
    private readonly focus: KeyboardFocus,
    private readonly channel: InputChannel,
    private readonly layout: Layout,
    private readonly composing: boolean,
  ) {}

  /** `element` has the focus at the start. Gives the evidence of reading the text back. */
  async enter(pieces: readonly Piece[], element: Placed | null): Promise<Evidence[]> {
    const text = pieces.map(({ source }) => source).join("");
    const first = await this.#targetOf(element);
    await this.#requireMeans(pieces, first);
    const before = await readField(first.field, text);
    try {
      let last = { target: first, before };
      for (const [index, piece] of pieces.entries()) {
        if (piece.key) {
          await this.#press(piece.source, [this.#keyOf(piece.key)]);
          continue;
        }
        const strokes = this.#strokesOf(piece.source);
        // Return or Tab may have moved the focus. That matters for what is not keys, and for reading back.
        if (index > 0 && (!strokes || index === pieces.length - 1)) {
          await this.#rest();
          const target = await this.#targetOf(await this.focus.element(await this.focus.require(), true));
          last = { target, before: await readField(target.field, piece.source) };
        }
        await (strokes ? this.#type(piece.source, strokes) : this.#insertOrPaste(piece.source, last.target));
      }
      const tail = pieces.at(-1);
      // After a last Return the text may rightly have gone.
      if (tail?.key) return evidenceOf(await arrived(first.field, before, text, 0));
      return evidenceOf(await this.#readBack(last.target, last.before, tail?.source ?? ""));
    } catch (error) {
      return stoppedAfter(this.#sent, lengthOf(text), "characters")(error);
    }
  }

  /** Refuses before the first key what would fail half way. */
  async #requireMeans(pieces: readonly Piece[], first: Target): Promise<void> {
    for (const key of new Set(pieces.flatMap(({ key }) => key ?? []))) this.#keyOf(key);
    if (first.field?.takesInsertions || pieces.every(({ key, source }) => key || this.#strokesOf(source))) return;
    const { selection } = await this.#pasteWay(first);
    await requirePastable(this.focus.context.services.desktop.clipboard, selection);
  }

  #keyOf(name: string): Stroke {
    const codes = chordCodes(parseChord(name), this.layout);
    return { code: codes.at(-1) ?? 0, shifts: codes.slice(0, -1) };
  }

  #strokesOf(run: string): Stroke[] | null {
    if (this.composing) return null;
    const strokes = [...run].map((character) => this.layout.strokeOf(character));
    return strokes.every((stroke) => stroke !== undefined) ? strokes : null;
  }

  async #targetOf(element: Placed | null): Promise<Target> {
    return { element, field: element && (await fieldOf(element)) };
  }

  async #type(run: string, strokes: Stroke[]): Promise<void> {
    const characters = [...run];
    for (let at = 0; at < strokes.length; at += strokesPerCheck) {
      await this.#press(characters.slice(at, at + strokesPerCheck).join(""), strokes.slice(at, at + strokesPerCheck));
    }
  }

  async #press(source: string, strokes: Stroke[]): Promise<void> {
    if (this.#unrested >= strokesPerRest) await this.#rest();
    await this.focus.require();
    await this.channel.type(strokes).catch((error: unknown) => Promise.reject(afterSending(error, "maybe")));
    this.#sent += lengthOf(source);
    this.#unrested += strokes.length;
  }

  async #rest(): Promise<void> {
    await this.focus.idle();
    this.#unrested = 0;
  }

  async #insertOrPaste(run: string, target: Target): Promise<void> {
    const { field } = target;
    await this.focus.require();
    if (await field?.insert(run).catch((error: unknown) => Promise.reject(afterSending(error, "maybe")))) {
      if (this.method === "typed") this.method = "set";
      this.#sent += lengthOf(run);
      return;
    }
    const { selection, chord } = await this.#pasteWay(target);
    const before = await readField(field, run);
    const warnings = await withClipboard(this.focus.context.services.desktop.clipboard, selection, run, async () => {
      // The app has to have heard of the new content before the chord, and to have read it before the old is back.
      await this.#rest();
      await this.#press(run, [this.#keyOf(chord)]);
      if (!(await arrived(field, before, run, patienceMs.paste))) await this.focus.idle(patienceMs.paste);
    });
    this.method = "pasted";
    this.warnings.push(...warnings.filter(({ kind }) => !this.warnings.some((known) => known.kind === kind)));
  }

  async #pasteWay({ element }: Target): Promise<PasteWay> {
    return pasteWay(this.focus.window, (await element?.role()) === "terminal");
  }

  async #readBack({ field }: Target, before: Reading | null, run: string): Promise<boolean | null> {
    const found = await arrived(field, before, run, patienceMs.readBack);
    if (found === false) {
      this.warnings.push({
        kind: "text_differs",
        message: "The field does not hold the text as it was sent. It may have changed, cut or refused it.",
      });
    }
    return found;
  }
}

function evidenceOf(found: boolean | null): Evidence[] {
  return found ? [{ kind: "value", detail: "the field holds the text" }] : [];
}
