import type { Toolkit } from "./application.js";
import type { Node } from "./node.js";
import { orElse } from "./peer.js";
import { publicRole } from "./roles.js";

interface Counting {
  /** The unit of `InsertText`'s length. */
  readonly length: (text: string) => number;
  /** The unit of offsets. */
  readonly advance: (text: string) => number;
}

const gtk: Counting = { length: Buffer.byteLength, advance: (text) => [...text].length };
const units = (text: string): number => text.length;
/** The toolkits whose `InsertText` is known to work. Chromium has none, and a page's scripts may not hear of Firefox's. */
const countings: Partial<Record<Toolkit, Counting>> = { gtk3: gtk, gtk4: gtk, qt: { length: units, advance: units } };

/** A stand-in for a child, whose text is elsewhere. */
const embedded = "\ufffc";
/** A completion may stand between what was typed and the caret. */
const leeway = 256;

/** The text around a field's caret. */
export interface Reading {
  readonly text: string;
  /** Differs when the field's length, caret or selection does. */
  readonly mark: string;
}

/** A control that text can be typed into. */
export class Field {
  private constructor(
    private readonly node: Node,
    private readonly counting: Counting | null,
    private readonly secret: boolean,
  ) {}

  /** Null for any other control, and for a terminal, whose text is its program's output. */
  static async of(node: Node, toolkit: Toolkit, secret: boolean): Promise<Field | null> {
    const [role, states, hasText, editable] = await Promise.all([
      node.role(),
      node.states(),
      node.has("Text"),
      node.has("EditableText"),
    ]);
    if (!hasText || publicRole(role) === "terminal" || !states.has("editable") || states.has("readOnly")) return null;
    return new Field(node, (editable && countings[toolkit]) || null, secret);
  }

  get takesInsertions(): boolean {
    return this.counting !== null;
  }

  /** Puts text at the caret, in place of the selection, as typing would. False if the app refuses. */
  async insert(text: string): Promise<boolean> {
    const { counting } = this;
    const [start, end] = await this.#selection();
    if (!counting || start < 0) return false;
    const accepted = (member: string, signature: string, body: unknown[]): Promise<boolean> =>
      this.#call<[boolean]>("EditableText", member, signature, body).then(([done]) => done, orElse(false));
    if (end > start && !(await accepted("DeleteText", "ii", [start, end]))) return false;
    if (!(await accepted("InsertText", "isi", [start, text, counting.length(text)]))) return false;
    await this.#call("Text", "SetCaretOffset", "i", [start + counting.advance(text)]).catch(orElse(null));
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
      const range = [Math.max(0, start - length - leeway), Math.min(count, start + leeway)];
      const [text] = count === 0 ? [""] : await this.#call<[string]>("Text", "GetText", "ii", range);
      // Firefox pads each character beyond the first plane, to keep its offsets.
      return text.includes(embedded) ? null : { text: text.replaceAll("\ufeff", ""), mark: `${count} ${start} ${end}` };
    } catch (error) {
      return orElse(null)(error);
    }
  }

  /** Both ends are the caret when nothing is selected, and negative when there is no caret. */
  async #selection(): Promise<[start: number, end: number]> {
    const [caret, [selections]] = await Promise.all([
      this.node.property<number>("Text", "CaretOffset").catch(orElse(-1)),
      this.#call<[number]>("Text", "GetNSelections").catch(orElse([0])),
    ]);
    if (!selections) return [caret, caret];
    const ends = await this.#call<[number, number]>("Text", "GetSelection", "i", [0]).catch(orElse([caret, caret]));
    return [Math.min(...ends), Math.max(...ends)];
  }

  #call<Body extends unknown[]>(kind: string, member: string, signature = "", body: unknown[] = []): Promise<Body> {
    const { peer, path } = this.node;
    return peer.call<Body>({
      destination: peer.name,
      path,
      interface: `org.a11y.atspi.${kind}`,
      member,
      signature,
      body,
    });
  }
}
