import type { ElementInfo } from "../../src/contract/results/common.js";
import { limits } from "../../src/contract/limits.js";
import { controlRoles, rowRoles } from "../../src/contract/roles.js";
import type { Control } from "./points.js";
import type { Side } from "./side.js";
import type { Reading } from "./subjects/subject.js";

/** A scroll bar that lies over its content is not drawn until the pointer comes. */
export const boxedRoles: ReadonlySet<string> = new Set([...controlRoles].filter((role) => role !== "scrollbar"));
const aimedRoles: ReadonlySet<string> = new Set([...boxedRoles, ...rowRoles, "menu"]);

export const isShown = (element: ElementInfo): element is Control =>
  aimedRoles.has(element.role) && element.bounds !== null && element.point !== null;

/** Where everything is, by `find` in the raw desktop. It is sought anew only when something has come, gone or moved. */
export class Atlas {
  private last: { key: string; elements: ElementInfo[] } | null = null;

  constructor(private readonly raw: Side) {}

  async elements({ nodes, windows, over }: Reading): Promise<ElementInfo[]> {
    if (over) return [];
    const key = JSON.stringify([
      nodes.map(({ role, name, extents, states }) => [role, name, extents, states.includes("sensitive")]),
      windows.map(({ bounds }) => bounds),
    ]);
    if (this.last?.key === key) return this.last.elements;
    const elements = await this.find();
    this.last = elements && { key, elements };
    return elements ?? [];
  }

  /** Null if the app does not answer in a few tries. Its window may be closing, and the next reading tells. */
  async find(): Promise<ElementInfo[] | null> {
    for (let tries = 0; tries < 3; tries++) {
      const result = await this.raw.product.find("*", { limit: limits.listItems }).catch(() => null);
      if (result?.unresponsive.length === 0) return result.elements;
      await this.raw.observer.ping();
    }
    return null;
  }
}
