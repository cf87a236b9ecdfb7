import { hash } from "node:crypto";
import { controlRoles, type Role, rowRoles } from "../contract/roles.js";
import { textWithout } from "./content.js";
import { idOf, isAnonymous, nameOf, those } from "./naming.js";
import type { Placed } from "./placed.js";
import type { Walk } from "./walk.js";

/** The words around a control are looked for in a part of the tree no larger than this. */
const mostAround = 200;
/** How far a list that reuses its controls is taken to shift. */
const mostShift = 3;

export const digest = (parts: unknown): string => hash("sha1", JSON.stringify(parts), "base64");

/** The controls of one role in a window, in the order of the tree. */
interface Kin {
  /** Of their names. */
  readonly digests: string[];
  readonly places: Map<Placed, number>;
  readonly namesakes: Map<string, Placed[]>;
}

/** What tells the controls of one window from each other, apart from which objects they are. */
export class Likenesses {
  static readonly #ofWalks = new WeakMap<Walk, Likenesses>();
  readonly #kin = new Map<Role, Promise<Kin>>();
  readonly #sizes = new Map<Placed, number>();
  readonly #marks = new Map<Placed, Promise<string | null>>();
  readonly #words = new Map<Placed, Promise<string>>();
  readonly #byId = new Map<string, Placed>();
  #withControls: Promise<Set<Placed>> | null = null;

  static of(walk: Walk): Likenesses {
    if (!this.#ofWalks.has(walk)) this.#ofWalks.set(walk, new Likenesses(walk.nodes));
    return this.#ofWalks.get(walk) as Likenesses;
  }

  private constructor(private readonly nodes: Placed[]) {
    for (const placed of nodes.toReversed()) {
      this.#byId.set(placed.node.id, placed);
      const size = (this.#sizes.get(placed) ?? 0) + 1;
      this.#sizes.set(placed, size);
      if (placed.parent) this.#sizes.set(placed.parent, (this.#sizes.get(placed.parent) ?? 0) + size);
    }
  }

  withId(id: string): Placed | null {
    return this.#byId.get(id) ?? null;
  }

  async named(role: Role, name: string): Promise<Placed[]> {
    return (await this.#kinOf(role)).namesakes.get(name) ?? [];
  }

  /** Digests of the names of the controls of its role just before and after it. */
  async neighbours(placed: Placed): Promise<string[]> {
    const { digests, places } = await this.#kinOf(await placed.role());
    const at = places.get(placed);
    return at === undefined ? [] : digests.slice(Math.max(0, at - mostShift), at + mostShift + 1);
  }

  /** A digest of what a person would know it by, or null if that would fit another control too. */
  async markOf(placed: Placed): Promise<string | null> {
    const [role, name] = await Promise.all([placed.role(), nameOf(placed)]);
    if (!(controlRoles.has(role) || rowRoles.has(role)) || !this.#sizes.has(placed)) return null;
    const namesakes = await this.named(role, name);
    if (namesakes.length > mostAround) return null;
    const [own, ...all] = await Promise.all([placed, ...namesakes].map((each) => this.#mark(each)));
    return own && all.filter((mark) => mark === own).length === 1 ? own : null;
  }

  #mark(placed: Placed): Promise<string | null> {
    if (!this.#marks.has(placed)) this.#marks.set(placed, this.#readMark(placed));
    return this.#marks.get(placed) as Promise<string | null>;
  }

  async #readMark(placed: Placed): Promise<string | null> {
    const [id, name] = await Promise.all([idOf(placed), nameOf(placed)]);
    if (!id && !name) return null;
    // A window's title changes with its content, and says nothing of where a control is.
    const around = placed.lineage.slice(1, -1).filter(({ space }) => space.document === placed.space.document);
    const path = await Promise.all(around.map(async (each) => [await each.role(), await each.name()] as const));
    const landmarks = path.filter(([role, title]) => role !== "document" && (title || !isAnonymous(role)));
    const inRow = path.some(([role]) => rowRoles.has(role));
    // Outside a page an id may be a class's name, or belong to a template of which there are many.
    const words = id && placed.space.document && !inRow ? "" : await this.#wordsAround(around);
    return words === null ? null : digest([await placed.role(), name, id, landmarks, words, placed.space.document?.id]);
  }

  /** A Delete button beside "Alice" is not the one beside "Bob". */
  async #wordsAround(ancestors: Placed[]): Promise<string | null> {
    for (const ancestor of ancestors) {
      if ((this.#sizes.get(ancestor) ?? 0) > mostAround) return null;
      const words = await (this.#words.get(ancestor) ?? this.#readWords(ancestor));
      if (words) return words;
    }
    return "";
  }

  /** Words that are beside other controls belong to those. */
  #readWords(ancestor: Placed): Promise<string> {
    this.#withControls ??= those(this.nodes, async (each) => controlRoles.has(await each.role())).then(
      (controls) => new Set(controls.flatMap(({ lineage }) => lineage)),
    );
    const words = this.#withControls.then((leftOut) => textWithout(ancestor, leftOut));
    this.#words.set(ancestor, words);
    return words;
  }

  #kinOf(role: Role): Promise<Kin> {
    if (!this.#kin.has(role)) this.#kin.set(role, this.#readKin(role));
    return this.#kin.get(role) as Promise<Kin>;
  }

  async #readKin(role: Role): Promise<Kin> {
    const roles = await Promise.all(this.nodes.map((placed) => placed.role()));
    const members = this.nodes.filter((_, index) => roles[index] === role);
    const names = await Promise.all(members.map(nameOf));
    const namesakes = new Map<string, Placed[]>();
    members.forEach((placed, index) => {
      const name = names[index] ?? "";
      if (!namesakes.get(name)?.push(placed)) namesakes.set(name, [placed]);
    });
    return { digests: names.map(digest), namesakes, places: new Map(members.map((placed, index) => [placed, index])) };
  }
}
