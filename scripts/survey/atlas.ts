import { publicRole } from "../../src/accessibility/roles.js";
import type { ElementInfo } from "../../src/contract/results/common.js";
import { controlRoles, type Role } from "../../src/contract/roles.js";
import type { Control } from "./points.js";
import type { Side } from "./side.js";
import type { Reading } from "./subjects/subject.js";

/** A scroll bar that lies over its content is not drawn until the pointer comes. */
export const boxedRoles: ReadonlySet<string> = new Set([...controlRoles].filter((role) => role !== "scrollbar"));
const roles = [...boxedRoles, "menu", "listitem"] as Role[];

export const isShown = (element: ElementInfo): element is Control => element.bounds !== null && element.point !== null;

/** Where the controls are, by `find` in the raw desktop. A role is sought anew only when its nodes have changed. */
export class Atlas {
  private readonly known = new Map<string, ElementInfo[]>();

  constructor(private readonly raw: Side) {}

  async elements({ nodes, windows }: Reading): Promise<ElementInfo[]> {
    const elements: ElementInfo[] = [];
    for (const role of windows.length > 0 ? roles : []) {
      const own = nodes.filter(({ roleNumber }) => publicRole(roleNumber) === role);
      if (own.length === 0) continue;
      const key = JSON.stringify([
        role,
        own.map(({ name, extents, states }) => [name, extents, states.includes("sensitive")]),
        windows.map(({ bounds }) => bounds),
      ]);
      const found = this.known.get(key) ?? (await this.find(role));
      if (found) this.known.set(key, found);
      elements.push(...(found ?? []));
    }
    return elements;
  }

  /** The window may be closing. The next reading tells. */
  private async find(role: Role): Promise<ElementInfo[] | null> {
    const result = await this.raw.product.find(role, { limit: 2000 }).catch(() => null);
    return result?.unresponsive.length === 0 ? result.elements : null;
  }
}
