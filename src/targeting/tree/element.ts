import { isDeepStrictEqual } from "node:util";
import { borrowedName } from "../../accessibility/borrowed-name.js";
import type { Coordinates, Node } from "../../accessibility/node.js";
import { quirks } from "../../accessibility/quirks.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { limits } from "../../contract/limits.js";
import type { Placement } from "../../contract/results.js";
import type { Role } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { encloses, grow, intersect } from "../../geometry/rect.js";
import { addBounds, evenBounds, type ErrorBounds, worstError } from "../../geometry/error-bounds.js";
import { mapRect, type Rect, type Transform } from "../../geometry/spaces.js";
import type { Frame } from "../binding/bind.js";
import { cellsInView } from "../placement/cells-in-view.js";
import type { Drift } from "../../toolkits/gtk4/drift.js";
import { popupsIn } from "../binding/popups.js";

/** How the extents of some nodes become boxes on screen. */
export interface Space {
  readonly transform: Transform<"toolkit", "layout">;
  readonly coordinates: Coordinates;
  /** How far off its origin may be, in layout units, apart from drift. */
  readonly margin: number;
  readonly drift: Drift;
  /** The window or popup on which it is drawn. */
  readonly surface: Surface;
  /** The web document that it is in. */
  readonly document: Node | null;
  /** The popup that it is in. */
  readonly popup: Node | null;
  /** That popup was found in a picture, far from where its toolkit believes it is. */
  readonly mayBeLookAlike?: boolean;
}

/** Places the children of a node. Each toolkit counts in its own way. */
export type Placer = (parent: Element, children: Node[]) => Promise<Element[]>;

const exactWithin = 2;
/** Nothing was measured of how a tree that continues in another process, as WebKit's does, counts. */
const foreignMargin = 16;
/** An inline element may stand this far out of its line. */
const lineOverhang = 4;
const clippingRoles = new Set<number>([
  atspiRole.scrollPane,
  atspiRole.viewport,
  atspiRole.documentWeb,
  atspiRole.internalFrame,
]);
/** A spreadsheet has billions of cells. A view with few enough children is safe to list, whatever it says of itself. */
const maxManagedChildren = 2000;

/** A node and its place on screen. */
export class Element {
  readonly box: Rect<"layout"> | null;
  readonly depth: number;
  /** Once it has been given one. */
  ref: string | undefined;
  /** What it and all inside it say, once that has been read. */
  text: Promise<string> | null = null;
  #children: Promise<Element[]> | null = null;
  #lineage: readonly Element[] | null = null;
  #role: Promise<Role> | null = null;
  #enabled: Promise<boolean> | null = null;

  constructor(
    readonly frame: Frame,
    readonly placer: Placer,
    readonly parent: Element | null,
    readonly node: Node,
    readonly space: Space,
    readonly extents: Rect<"toolkit"> | null,
    /** How far its own edges may be from what is drawn, in toolkit units. Its children are not affected. */
    private readonly tolerance = 0,
  ) {
    this.box = extents && extents.width > 0 && extents.height > 0 ? mapRect(space.transform, extents) : null;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  child(node: Node, space: Space, extents: Rect<"toolkit"> | null, tolerance = 0): Element {
    const own = node.peer === this.node.peer ? space : { ...space, margin: space.margin + foreignMargin };
    return new Element(this.frame, this.placer, this, node, own, extents, tolerance);
  }

  /** The same element in the same place, with nothing else known of it or of its ancestors. */
  fresh(): Element {
    const { frame, placer, parent, node, space, extents, tolerance } = this;
    return new Element(frame, placer, parent?.fresh() ?? null, node.fresh(), space, extents, tolerance);
  }

  get errorBounds(): ErrorBounds {
    const { drift, margin, transform } = this.space;
    const units = (toolkit: number): number => toolkit * transform.scale;
    return addBounds(evenBounds(margin + units(this.tolerance)), {
      left: units(drift.x.guess - drift.x.least),
      up: units(drift.y.guess - drift.y.least),
      right: units(drift.x.most - drift.x.guess),
      down: units(drift.y.most - drift.y.guess),
    });
  }

  get placement(): Placement {
    if (!this.box) return "unknown";
    return worstError(this.errorBounds) <= exactWithin && !this.space.surface.moving ? "exact" : "estimated";
  }

  /** Itself first, and the frame last. */
  get lineage(): readonly Element[] {
    return (this.#lineage ??= [this, ...(this.parent?.lineage ?? [])]);
  }

  within(ancestor: Node): boolean {
    return this.node.id === ancestor.id || (this.parent?.within(ancestor) ?? false);
  }

  role(): Promise<Role> {
    return (this.#role ??= this.#readRole());
  }

  async #readRole(): Promise<Role> {
    const role = publicRole(await this.node.role());
    // ATK calls the item that opens a menu a menu.
    const opener = role === "menu" && this.frame.toolkit !== "chromium" && !this.space.document;
    const around = opener && this.parent && publicRole(await this.parent.node.role());
    return around === "menubar" || (around === "menu" && this.frame.toolkit === "gtk3") ? "menuitem" : role;
  }

  /** GTK 4 leaves menu items and rows without a name. */
  name(): Promise<string> {
    return this.frame.toolkit === "gtk4" ? this.#gtk4Name() : this.node.name();
  }

  async #gtk4Name(): Promise<string> {
    const [own, role] = await Promise.all([this.node.name(), this.role()]);
    return own || (role.startsWith("menuitem") || role === "listitem" ? borrowedName(this.node) : "");
  }

  /** In GTK 4, what is inside a disabled container still says that it is enabled. */
  enabled(): Promise<boolean> {
    const around = this.frame.toolkit === "gtk4" ? this.parent : null;
    return (this.#enabled ??= this.node.states().then(({ enabled }) => enabled && (around?.enabled() ?? true)));
  }

  /** The ancestors outside which it is not drawn. A popup escapes those of its opener. */
  async clippers(): Promise<Element[]> {
    const ancestors = this.lineage.slice(1).filter(({ box, space }) => box && space.popup === this.space.popup);
    if (quirks[this.frame.toolkit].parentsClip) return ancestors;
    const roles = await Promise.all(ancestors.map(({ node }) => node.role()));
    return ancestors.filter((ancestor, index) => clippingRoles.has(roles[index] ?? 0) || this.#straddles(ancestor));
  }

  /** Nothing says which of a page's elements scroll, so one that cuts through this node is taken to. */
  #straddles({ box, space }: Element): boolean {
    if (!space.document || !box || !this.box) return false;
    return intersect(box, this.box) !== null && !encloses(grow(box, lineOverhang), this.box);
  }

  /** The part of its box that is not scrolled out of view. */
  async shownBox(): Promise<Rect<"layout"> | null> {
    const clippers = await this.clippers();
    return clippers.reduce((shown, { box }) => (shown && box ? intersect(shown, box) : shown), this.box);
  }

  /** Whether it has children that are too many, or too deep, to list. Of a table, those in view are still listed. */
  async unlisted(): Promise<boolean> {
    if (this.depth >= limits.treeDepth) return true;
    const count = await this.node.childCount();
    if (count < 0 || count > limits.nodesPerWindow) return true;
    return count > maxManagedChildren && this.managesRows();
  }

  children(): Promise<Element[]> {
    return (this.#children ??= this.#readChildren());
  }

  /** Reads its children anew, after the app has changed them. Those that are where they were keep what is known of them. */
  refresh(): void {
    const before = this.#children;
    this.node.forget();
    for (const each of this.lineage) each.text = null;
    this.#children = Promise.all([before, this.#readChildren()]).then(([earlier, now]) => {
      const known = new Map(earlier?.filter(({ node }) => !node.vanished).map((child) => [child.node.id, child]));
      return now.map((child) => {
        const same = known.get(child.node.id);
        return same && isDeepStrictEqual(same.box, child.box) ? same : child;
      });
    });
  }

  /** Whether it is a view of rows, such as a list or a table, that makes their objects only when asked. */
  async managesRows(): Promise<boolean> {
    return (await this.node.states()).has("managesDescendants");
  }

  async #readChildren(): Promise<Element[]> {
    this.frame.cache.services.progress.check();
    if ((await this.node.childCount()) === 0) return [];
    const listing = (await this.unlisted()) ? cellsInView(this) : this.node.children();
    const [nodes, popups] = await Promise.all([listing, popupsIn(this.frame)]);
    // A popup has a space of its own, and is placed as a child of the frame.
    const apart = new Set(popups.flat().map(({ id }) => id));
    const own = nodes.filter((node) => !apart.has(node.id) && !this.within(node));
    return this.placer(this, own);
  }
}
