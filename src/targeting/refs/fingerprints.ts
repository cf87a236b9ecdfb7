import { perObject } from "../../base/memo.js";
import { controlRoles, type Role, rowRoles } from "../../contract/roles.js";
import type { Element } from "../tree/element.js";
import { isAnonymous, nameOf } from "../tree/naming.js";
import type { Walk } from "../tree/walk.js";
import { ancestorsOfControl, boxSurroundings, digest, maxAround, rowSurroundings } from "./surroundings.js";

/** How far a list that reuses its controls is taken to shift. */
const maxShift = 3;

/** The controls of one role in a window, in the order of the tree. */
interface Peers {
  /** Of their names. */
  readonly digests: string[];
  readonly places: Map<Element, number>;
  readonly sameName: Map<string, Element[]>;
}

/** What tells the controls of one window from each other, apart from which objects they are. */
export class Fingerprints {
  static readonly #ofNodes = perObject((nodes: Element[]) => new Fingerprints(nodes));
  readonly #peers = new Map<Role, Promise<Peers>>();
  readonly #fingerprints = new Map<Element, Promise<string | null>>();
  readonly #byId = new Map<string, Element>();

  static of({ nodes }: Walk): Fingerprints {
    return this.#ofNodes(nodes);
  }

  private constructor(private readonly nodes: Element[]) {
    for (const element of nodes) this.#byId.set(element.node.id, element);
  }

  withId(id: string): Element | null {
    return this.#byId.get(id) ?? null;
  }

  async named(role: Role, name: string): Promise<Element[]> {
    return (await this.#peersOf(role)).sameName.get(name) ?? [];
  }

  /** Digests of the names of the controls of its role just before and after it. */
  async neighbours(element: Element): Promise<string[]> {
    const { digests, places } = await this.#peersOf(await element.role());
    const at = places.get(element);
    return at === undefined ? [] : digests.slice(Math.max(0, at - maxShift), at + maxShift + 1);
  }

  /** A digest of what a person would know it by, or null if that would fit another control too. */
  async fingerprintOf(element: Element): Promise<string | null> {
    const [role, name] = await Promise.all([element.role(), nameOf(element)]);
    if (!(controlRoles.has(role) || rowRoles.has(role)) || this.withId(element.node.id) !== element) return null;
    const sameName = await this.named(role, name);
    if (sameName.length > maxAround) return null;
    const [own, ...all] = await Promise.all([element, ...sameName].map((each) => this.#fingerprint(each)));
    return own && all.filter((fingerprint) => fingerprint === own).length === 1 ? own : null;
  }

  #fingerprint(element: Element): Promise<string | null> {
    if (!this.#fingerprints.has(element)) this.#fingerprints.set(element, this.#readFingerprint(element));
    return this.#fingerprints.get(element) as Promise<string | null>;
  }

  async #readFingerprint(element: Element): Promise<string | null> {
    const [id, name] = await Promise.all([element.toolkit.id(element), nameOf(element)]);
    const inRow = await rowSurroundings(element);
    if (!id && !name && !inRow?.words.length) return null;
    const around = ancestorsOfControl(element);
    const path = await Promise.all(around.map(async (each) => [await each.role(), await each.name()] as const));
    const landmarks = path.filter(([role, title]) => role !== "document" && (title || !isAnonymous(role)));
    const words = inRow ?? ((await isKnownById(element)) ? "" : await boxSurroundings(element, maxAround));
    return words === null
      ? null
      : digest([await element.role(), name, id, landmarks, words, element.space.document?.id]);
  }

  #peersOf(role: Role): Promise<Peers> {
    if (!this.#peers.has(role)) this.#peers.set(role, this.#readPeers(role));
    return this.#peers.get(role) as Promise<Peers>;
  }

  async #readPeers(role: Role): Promise<Peers> {
    const roles = await Promise.all(this.nodes.map((element) => element.role()));
    const members = this.nodes.filter((_, index) => roles[index] === role);
    const names = await Promise.all(members.map(nameOf));
    const sameName = new Map<string, Element[]>();
    members.forEach((element, index) => {
      const name = names[index] ?? "";
      if (!sameName.get(name)?.push(element)) sameName.set(name, [element]);
    });
    return {
      digests: names.map(digest),
      sameName,
      places: new Map(members.map((element, index) => [element, index])),
    };
  }
}

/** Outside a page an id may be a class's name, or belong to a template of which there are many. */
async function isKnownById(element: Element): Promise<boolean> {
  return element.space.document !== null && (await element.toolkit.id(element)) !== "";
}
