import { limits } from "../contract/limits.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { MethodCall } from "../transport/dbus.js";
import { nullPath } from "./events.js";
import { type Coordinates, coordinates, rectOf } from "./extents.js";
import type { Inventory, Item } from "./inventory.js";
import { type Known, knownPart, lastKnownOf, noteStates } from "./last-known.js";
import { orElse, type Peer } from "./peer.js";
import { interfaceNamed, RemoteObject } from "./remote-object.js";
import { States } from "./states.js";

export type Reference = [name: string, path: string];

/** Stands for a child in its parent's text. */
export const embedded = "\ufffc";

const popupLayer = 5;
const relations = { labelledBy: 2, nodeChildOf: 7 } as const;
const defunct = new States([1 << 6]);
const maxActions = 32;

/**
 * An accessible object at one moment: each fact is asked for once and then kept. Nodes are made anew for each
 * operation, so no answer outlives it. A node that has gone reads as empty and defunct.
 */
export class Node extends RemoteObject {
  readonly id: string;
  /** Whether a read of its whole text has met the limit. */
  textCut = false;
  /** Whether it has a child in a program that is not on the bus. */
  lostChild = false;
  #assumedShowing = false;
  #item: Item | undefined;

  /** What `inventory` has of it, and of the nodes that it leads to, is not asked again. */
  constructor(
    peer: Peer,
    path: string,
    private inventory?: Inventory,
  ) {
    super(peer, path);
    this.id = peer.name + path;
    const item = (this.#item = inventory?.get(path));
    if (!item) return;
    const last = this.#lastKnown;
    last.role = item.role ?? last.role;
    if (item.states) noteStates(last, item.states);
    last.name = item.name === undefined ? last.name : knownPart(item.name);
    this.knowOnly(item);
  }

  /** The same object, with nothing known of it. */
  fresh(): Node {
    const node = new Node(this.peer, this.path);
    return this.#assumedShowing ? node.assumeShowing() : node;
  }

  /** Another object of the same program. */
  relative(path: string): Node {
    return new Node(this.peer, path, this.inventory);
  }

  /** For a node that is drawn but does not say so, as those are that join the trees of two programs. */
  assumeShowing(): this {
    this.#assumedShowing = true;
    return this;
  }

  /** Drops what is known of it, after the app has said that it changed. */
  forget(): void {
    this.#item = this.inventory = undefined;
    this.knowOnly();
  }

  role(): Promise<number> {
    const call = (): MethodCall => this.message("Accessible", "GetRole");
    return this.ask("role", 0, call, (role: number) => (this.#lastKnown.role = role));
  }

  states(): Promise<States> {
    const call = (): MethodCall => this.message("Accessible", "GetState");
    const own = this.ask("states", defunct, call, (words: number[]) => {
      const states = new States(words);
      this.vanished ||= states.has("defunct");
      if (!this.vanished) noteStates(this.#lastKnown, states);
      return states;
    });
    return this.#assumedShowing
      ? own.then((states) => (states.has("defunct") ? states : states.with("showing", true).with("visible", true)))
      : own;
  }

  /** What is scrolled out of view is still `visible`. */
  async isHidden(): Promise<boolean> {
    if (this.#item?.hidden !== undefined && !this.#assumedShowing) return this.#item.hidden;
    const states = await this.states();
    return !states.has("visible") && !states.has("showing");
  }

  name(): Promise<string> {
    return this.askProperty("name", "", "Name", (name) => (this.#lastKnown.name = knownPart(name)));
  }

  description(): Promise<string> {
    return this.askProperty("description", "", "Description");
  }

  accessibleId(): Promise<string> {
    return this.askProperty("id", "", "AccessibleId");
  }

  attributes(): Promise<Record<string, string | undefined>> {
    return this.fact("attributes", {}, () => this.answer("Accessible", "GetAttributes"));
  }

  childCount(): Promise<number> {
    return this.askProperty("childCount", 0, "ChildCount");
  }

  children(): Promise<Node[]> {
    return this.fact("children", [], async () => {
      const children =
        this.#item?.children?.map((path) => this.relative(path)) ??
        (await this.#nodesOf(await this.answer<Reference[]>("Accessible", "GetChildren")));
      const own = children.filter(({ peer }) => peer === this.peer).map(({ path }) => path);
      lastKnownOf(this.peer).noteChildren(this.path, own);
      return children;
    });
  }

  childAt(index: number): Promise<Node | null> {
    return this.fact(`child ${index}`, null, async () =>
      this.#nodeOf(await this.answer("Accessible", "GetChildAtIndex", "i", [index])),
    );
  }

  /** Negative once it has no parent. */
  indexInParent(): Promise<number> {
    return this.fact("index", -1, () => this.answer("Accessible", "GetIndexInParent"));
  }

  async #nodesOf(references: Reference[]): Promise<Node[]> {
    const isOwn = ([name]: Reference): boolean => name === "" || name === this.peer.name;
    if (references.every(isOwn)) return references.flatMap((reference) => this.#nodeOf(reference) ?? []);
    const nodes = await Promise.all(references.map((each) => (isOwn(each) ? this.#nodeOf(each) : this.#plug(each))));
    return nodes.filter((node) => node !== null);
  }

  async #plug([name, path]: Reference): Promise<Node | null> {
    const owner = path === nullPath ? name : await this.peer.ownerOf(name);
    const node = owner === null ? null : this.#nodeOf([owner, path]);
    this.lostChild ||= owner === null;
    if (!node || node.peer === this.peer) return node;
    this.peer.plugs.add(node.peer);
    return node.assumeShowing();
  }

  parent(): Promise<Node | null> {
    return this.fact("parentNode", null, async () => this.#nodeOf(await this.property("Accessible", "Parent")));
  }

  labels(): Promise<Node[]> {
    return this.relatives("labelledBy");
  }

  async relatives(relation: keyof typeof relations): Promise<Node[]> {
    const all = await this.fact<[number, Reference[]][]>("relations", [], () =>
      this.answer("Accessible", "GetRelationSet"),
    );
    const references = all.flatMap(([kind, targets]) => (kind === relations[relation] ? targets : []));
    return references.flatMap((reference) => this.#nodeOf(reference) ?? []);
  }

  /** Null when the toolkit has no place for it. The size may be zero. */
  extents(relativeTo: Coordinates): Promise<Rect<"toolkit"> | null> {
    const call = (): MethodCall => this.message("Component", "GetExtents", "u", [coordinates[relativeTo]]);
    return this.ask(relativeTo, null, call, rectOf);
  }

  inPopupLayer(): Promise<boolean> {
    return this.fact("layer", false, async () => (await this.answer("Component", "GetLayer")) === popupLayer);
  }

  /** The toolkit's own hit test, asked afresh each time. */
  descendantAt(point: Point<"toolkit">, relativeTo: Coordinates): Promise<Node | null> {
    const body = [Math.floor(point.x), Math.floor(point.y), coordinates[relativeTo]];
    return this.related("Component", "GetAccessibleAtPoint", "iiu", body);
  }

  /** The node that a call names, asked afresh each time. */
  related(kind: string, member: string, signature: string, body: unknown[]): Promise<Node | null> {
    return this.answer<Reference>(kind, member, signature, body).then(
      (reference) => this.#nodeOf(reference),
      orElse(null),
    );
  }

  /** By index. `GetActions` would take one call, but its names are translated. */
  actions(): Promise<string[]> {
    return this.fact("actions", [], async () => {
      if (!(await this.has("Action"))) return [];
      const length = Math.min(await this.property<number>("Action", "NActions"), maxActions);
      return Promise.all(Array.from({ length }, (_, index) => this.answer<string>("Action", "GetName", "i", [index])));
    });
  }

  /** The name of its main action, or an empty string. */
  firstAction(): Promise<string> {
    return this.fact("action", "", async () => {
      const any = (await this.has("Action")) && (await this.property<number>("Action", "NActions")) > 0;
      return any ? this.answer<string>("Action", "GetName", "i", [0]) : "";
    });
  }

  /** How much one step changes its value. Zero where the toolkit does not say. */
  step(): Promise<number> {
    return this.fact("step", 0, () => this.property("Value", "MinimumIncrement"));
  }

  range(): Promise<{ value: number; min: number; max: number } | null> {
    return this.fact("range", null, async () => {
      if (!(await this.has("Value"))) return null;
      const read = (name: string): Promise<number> => this.property("Value", name);
      const [value, min, max] = await Promise.all([read("CurrentValue"), read("MinimumValue"), read("MaximumValue")]);
      this.#lastKnown.value = value;
      return { value, min, max };
    });
  }

  selectedChild(): Promise<Node | null> {
    return this.fact("selected", null, async () => {
      if (!(await this.has("Selection")) || (await this.property<number>("Selection", "NSelectedChildren")) < 1)
        return null;
      return this.#nodeOf(await this.answer("Selection", "GetSelectedChild", "i", [0]));
    });
  }

  /** At most its first `length` characters. */
  text(length: number): Promise<string | null> {
    return this.fact(`text ${length}`, null, async () => {
      if (!(await this.has("Text"))) return null;
      const count = await this.property<number>("Text", "CharacterCount");
      const end = Math.min(count, length);
      this.textCut ||= count > length && length >= limits.nodeCharacters;
      return end > 0 ? this.answer<string>("Text", "GetText", "ii", [0, end]) : "";
    });
  }

  firstGlyph(): Promise<string> {
    return this.fact("glyph", "", () => this.answer("Text", "GetStringAtOffset", "iu", [0, 0]));
  }

  /** Asked first, since ATK logs a critical warning for a call to an interface that the object lacks. */
  async has(kind: string): Promise<boolean> {
    const kinds = await this.fact<string[]>("interfaces", [], () => this.answer("Accessible", "GetInterfaces"));
    return kinds.includes(interfaceNamed(kind));
  }

  get #lastKnown(): Known {
    return lastKnownOf(this.peer).of(this.path);
  }

  #nodeOf([name, path]: Reference): Node | null {
    if (path === nullPath) return null;
    const own = name === "" || name === this.peer.name;
    return own ? this.relative(path) : new Node(this.peer.other(name), path);
  }
}
