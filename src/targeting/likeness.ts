import { controlRoles, type Role, rowRoles } from "../contract/roles.js";
import { idOf, isAnonymous, nameOf } from "./naming.js";
import type { Placed } from "./placed.js";
import { ancestorsOfControl, boxSurroundings, digest, maxAround, rowSurroundings } from "./surroundings.js";
import type { Walk } from "./walk.js";

/** How far a list that reuses its controls is taken to shift. */
const mostShift = 3;

/** The controls of one role in a window, in the order of the tree. */
interface Kin {
  /** Of their names. */
  readonly digests: string[];
  readonly places: Map<Placed, number>;
  readonly namesakes: Map<string, Placed[]>;
}

/** What tells the controls of one window from each other, apart from which objects they are. */
export class Likenesses {
  static readonly #ofWalks = new WeakMap<Placed[], Likenesses>();
  readonly #kin = new Map<Role, Promise<Kin>>();
  readonly #marks = new Map<Placed, Promise<string | null>>();
  readonly #byId = new Map<string, Placed>();

  static of({ nodes }: Walk): Likenesses {
    if (!this.#ofWalks.has(nodes)) this.#ofWalks.set(nodes, new Likenesses(nodes));
    return this.#ofWalks.get(nodes) as Likenesses;
  }

  private constructor(private readonly nodes: Placed[]) {
    for (const placed of nodes) this.#byId.set(placed.node.id, placed);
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
    if (!(controlRoles.has(role) || rowRoles.has(role)) || this.withId(placed.node.id) !== placed) return null;
    const namesakes = await this.named(role, name);
    if (namesakes.length > maxAround) return null;
    const [own, ...all] = await Promise.all([placed, ...namesakes].map((each) => this.#mark(each)));
    return own && all.filter((mark) => mark === own).length === 1 ? own : null;
  }

  #mark(placed: Placed): Promise<string | null> {
    if (!this.#marks.has(placed)) this.#marks.set(placed, this.#readMark(placed));
    return this.#marks.get(placed) as Promise<string | null>;
  }

  async #readMark(placed: Placed): Promise<string | null> {
    const [id, name] = await Promise.all([idOf(placed), nameOf(placed)]);
    const inRow = await rowSurroundings(placed);
    if (!id && !name && !inRow?.words.length) return null;
    const around = ancestorsOfControl(placed);
    const path = await Promise.all(around.map(async (each) => [await each.role(), await each.name()] as const));
    const landmarks = path.filter(([role, title]) => role !== "document" && (title || !isAnonymous(role)));
    const words = inRow ?? ((await isKnownById(placed)) ? "" : await boxSurroundings(placed, maxAround));
    return words === null ? null : digest([await placed.role(), name, id, landmarks, words, placed.space.document?.id]);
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

/** Outside a page an id may be a class's name, or belong to a template of which there are many. */
async function isKnownById(placed: Placed): Promise<boolean> {
  return placed.space.document !== null && (await idOf(placed)) !== "";
}
