import { command, type Send, setCaret } from "./commands.js";
import { embedded, type Node } from "./node.js";
import { orElse } from "./peer.js";
import { publicRole } from "./roles.js";
import { textSelection } from "./text.js";

/** How a toolkit marks its fields and counts their characters. */
interface Counting {
  takesTextUnsaid(node: Node): Promise<boolean>;
  currentText(node: Node): Promise<string | null>;
  /** In the unit of offsets. */
  textLength(text: string): number;
  /** In the unit of `InsertText`'s length. Null where that call is not known to work. */
  readonly insertionLength: ((text: string) => number) | null;
}

/** Room for what a field writes in another way, such as a line end of two characters. */
const leeway = 256;

/** A field's text up to its caret or selection. */
export interface Reading {
  /** The last part of it. */
  readonly text: string;
  /** The ends of the selection, which are both the caret when nothing is selected. */
  readonly start: number;
  readonly end: number;
  /** Of the whole text. */
  readonly length: number;
}

/** A control that text can be typed into. */
export class Field {
  private constructor(
    readonly node: Node,
    private readonly counting: Counting,
    readonly takesInsertions: boolean,
    private readonly secret: boolean,
  ) {}

  /** Null for any other control, and for a terminal, whose text is its program's output. */
  static async of(node: Node, counting: Counting, secret: boolean): Promise<Field | null> {
    const [role, states, hasText, editable] = await Promise.all([
      node.role(),
      node.states(),
      node.has("Text"),
      node.has("EditableText"),
    ]);
    if (!hasText || publicRole(role) === "terminal" || states.has("readOnly")) return null;
    if (!states.has("editable") && !(await counting.takesTextUnsaid(node))) return null;
    // An office suite's paragraph shows inserted text, but does not count it as an edit, and may drop it.
    return new Field(
      node,
      counting,
      editable && publicRole(role) !== "paragraph" && counting.insertionLength !== null,
      secret,
    );
  }

  /** Puts text at the caret, in place of the selection, as typing would. False if the app refuses. */
  async insert(send: Send, text: string): Promise<boolean> {
    const { counting, node } = this;
    const [start, end] = await this.#selection();
    if (!this.takesInsertions || !counting.insertionLength || start < 0) return false;
    if (end > start && !(await command(send, node, "EditableText", "DeleteText", "ii", [start, end]))) return false;
    const inserted = [start, text, counting.insertionLength(text)];
    if (!(await command(send, node, "EditableText", "InsertText", "isi", inserted))) return false;
    await setCaret(send, node, start + counting.textLength(text));
    return true;
  }

  /** At least `length` characters before the caret. Null for a password, and where the text cannot be read. */
  async read(length: number): Promise<Reading | null> {
    if (this.secret) return null;
    try {
      const [[start, end], count] = await Promise.all([
        this.#selection(),
        this.node.property<number>("Text", "CharacterCount"),
      ]);
      if (start < 0) return null;
      const between = async (from: number, to: number): Promise<string> =>
        from < to
          ? (await this.node.peer.call<[string]>(this.node.message("Text", "GetText", "ii", [from, to])))[0]
          : "";
      const [text, next, current] = await Promise.all([
        between(Math.max(0, start - length - leeway), start),
        between(end, Math.min(count, end + 1)),
        this.counting.currentText(this.node.fresh()),
      ]);
      if (current !== null && current !== (await between(0, count)))
        return { text: current, start: current.length, end: current.length, length: current.length };
      // In rich text the caret is in a paragraph, for which the field's own text has only a mark.
      if (text.includes(embedded) || next === embedded) return null;
      // A page's editor keeps a line end after its last line, for the caret to stand on.
      const total = next === "\n" && count === end + 1 ? end : count;
      // A toolkit may pad each character beyond the first plane, to keep its offsets.
      return { text: text.replaceAll("\ufeff", ""), start, end, length: total };
    } catch (error) {
      return orElse(null)(error);
    }
  }

  /** Both ends are the caret when nothing is selected, and negative when there is no caret. */
  async #selection(): Promise<[start: number, end: number]> {
    const [caret, ends] = await Promise.all([
      this.node.property<number>("Text", "CaretOffset").catch(orElse(-1)),
      textSelection(this.node),
    ]);
    return ends ? [Math.min(...ends), Math.max(...ends)] : [caret, caret];
  }
}
