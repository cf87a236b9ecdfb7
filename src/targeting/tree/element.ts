import { isDeepStrictEqual } from "node:util";
import type { Application } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { atspiRole } from "../../accessibility/roles.js";
import { limits } from "../../contract/limits.js";
import type { Placement } from "../../contract/results/common.js";
import type { Role } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import { addBounds, type ErrorBounds, evenBounds, worstError } from "../../geometry/error-bounds.js";
import { encloses, grow, intersect } from "../../geometry/rect.js";
import { mapRect, type Rect } from "../../geometry/spaces.js";
import type { FrameFacts } from "../binding/pairing.js";
import type { Space } from "../placement/space.js";
import type { SceneCache } from "../scene-cache.js";
import type { Profile } from "./profile.js";

export type Toolkit = Profile<Element, Frame>;

/** A showing child of an app's root: a window's frame, a dialog, a popup, or a phantom with nothing on screen. */
export interface TopLevel extends FrameFacts {
  readonly app: Application;
  /** The main profile of its app. */
  readonly appToolkit: Toolkit;
  readonly node: Node;
}

/** A window's accessible frame. */
export interface Frame extends TopLevel {
  readonly toolkit: Toolkit;
  readonly cache: SceneCache;
  readonly window: Surface;
  /** The frame of each window of the same process, or `tie`. */
  readonly family: ReadonlyMap<Surface, TopLevel | "tie">;
}

/** What the elements of one window share. */
export interface Tree {
  readonly frame: Frame;
  readChildren(parent: Element): Promise<Element[]>;
}

const exactWithin = 2;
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
  readonly frame: Frame;
  readonly box: Rect<"layout"> | null;
  readonly depth: number;
  /** Once it has been given one. */
  ref: string | undefined;
  /** What it and all inside it say, once that has been read. */
  text: Promise<string> | null = null;
  /** The name that callers see, once that has been read. */
  shownName: Promise<string> | null = null;
  #clippers: Promise<Element[]> | null = null;
  #children: Promise<Element[]> | null = null;
  #lineage: readonly Element[] | null = null;
  #role: Promise<Role> | null = null;
  #enabled: Promise<boolean> | null = null;

  constructor(
    private readonly tree: Tree,
    readonly toolkit: Toolkit,
    readonly parent: Element | null,
    readonly node: Node,
    readonly space: Space,
    readonly extents: Rect<"toolkit"> | null,
    /** How far its own edges may be from what is drawn, in toolkit units. Its children are not affected. */
    private readonly tolerance = 0,
  ) {
    this.frame = tree.frame;
    this.box = extents && extents.width > 0 && extents.height > 0 ? mapRect(space.transform, extents) : null;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  child(
    node: Node,
    space: Space,
    extents: Rect<"toolkit"> | null,
    { tolerance = 0, toolkit = this.toolkit } = {},
  ): Element {
    return new Element(this.tree, toolkit, this, node, space, extents, tolerance);
  }

  /** The same element in the same place, with nothing else known of it or of its ancestors. */
  fresh(): Element {
    const { tree, toolkit, parent, node, space, extents, tolerance } = this;
    return new Element(tree, toolkit, parent?.fresh() ?? null, node.fresh(), space, extents, tolerance);
  }

  /** The same element with the box of a part of it. */
  narrowedTo(extents: Rect<"toolkit">): Element {
    return new Element(this.tree, this.toolkit, this.parent, this.node, this.space, extents);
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
    return (this.#role ??= this.toolkit.role(this));
  }

  name(): Promise<string> {
    return this.toolkit.ownName(this);
  }

  enabled(): Promise<boolean> {
    return (this.#enabled ??= this.toolkit.isEnabled(this));
  }

  /** The ancestors outside which it is not drawn. A popup escapes those of its opener. */
  async clippers(): Promise<Element[]> {
    const { parent, space, toolkit } = this;
    const ancestors = parent?.lineage.filter((each) => each.extents && each.space.popup === space.popup) ?? [];
    if (!parent || toolkit.parentsClip) return ancestors.filter(({ box }) => box);
    const byRole = await parent.#clippersInside();
    return ancestors.filter((ancestor) => byRole.includes(ancestor) || this.#straddles(ancestor));
  }

  /** Those of its lineage whose role says that they clip. */
  #clippersInside(): Promise<Element[]> {
    const { box, extents, node, parent, space, toolkit } = this;
    const mayClip = box || (extents && toolkit.panelsClip);
    // A browser calls a tab's panel a scroll pane, and a menu may hang out of that.
    const clips = (role: number): boolean =>
      (toolkit.panelsClip && role === atspiRole.panel) ||
      (box !== null && clippingRoles.has(role) && !(role === atspiRole.scrollPane && space.document));
    return (this.#clippers ??= Promise.all([mayClip ? node.role() : null, parent ? parent.#clippersInside() : []]).then(
      ([role, outer]) => (clips(role ?? 0) ? [this, ...outer] : outer),
    ));
  }

  /** Nothing says which of a page's elements scroll, so one that cuts through this node is taken to. */
  #straddles({ box, space }: Element): boolean {
    if (!space.document || !box || !this.box) return false;
    return intersect(box, this.box) !== null && !encloses(grow(box, lineOverhang), this.box);
  }

  /** The part of its box that is not scrolled out of view. */
  async shownBox(): Promise<Rect<"layout"> | null> {
    const clippers = await this.clippers();
    return clippers.reduce((shown, { box }) => shown && box && intersect(shown, box), this.box);
  }

  /** Whether it has children that are too many, or too deep, to list. Of a table, those in view are still listed. */
  async unlisted(): Promise<boolean> {
    if (this.depth >= limits.treeDepth) return true;
    const count = await this.node.childCount();
    if (count < 0 || count > limits.nodesPerWindow) return true;
    return count > maxManagedChildren && this.managesRows();
  }

  children(): Promise<Element[]> {
    return (this.#children ??= this.tree.readChildren(this));
  }

  /** Takes these for its children, which have been read in another way. */
  adopt(children: Element[]): Element[] {
    this.#children = Promise.resolve(children);
    return children;
  }

  /** Drops what is known of the element itself, and what its ancestors say. */
  forget(): void {
    this.node.forget();
    for (const each of this.lineage) each.text = each.shownName = null;
  }

  /** Reads its children anew, after the app has changed them. Those that are where they were keep what is known of them. */
  refresh(): void {
    const before = this.#children;
    this.forget();
    this.#children = Promise.all([before, this.tree.readChildren(this)]).then(([earlier, now]) => {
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
}
