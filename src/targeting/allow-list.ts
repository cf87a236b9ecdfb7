import type { Toolkit } from "../accessibility/application.js";
import type { Reason } from "../contract/reasons.js";
import type { Role } from "../contract/roles.js";

/** A browser's own interface and its web content are built by different code. */
export type Dialect = Toolkit | "chromium-web" | "firefox-web";

export interface Allowed {
  readonly dialect: Dialect;
  readonly role: Role;
  /** The action's untranslated names. Some toolkits rename it with the control's state. */
  readonly actions: readonly string[];
  /** Why `auto` goes raw all the same. */
  readonly unless?: Reason;
}

/** The actions that do what a left click does. Each entry has a desktop test that compares the two. */
export const allowList: readonly Allowed[] = [
  { dialect: "gtk3", role: "button", actions: ["click"], unless: "may_deadlock" },
  { dialect: "gtk4", role: "button", actions: ["click"] },
  { dialect: "qt", role: "button", actions: ["Press"] },
  { dialect: "chromium", role: "button", actions: ["press"] },
  { dialect: "chromium-web", role: "button", actions: ["press"] },
];

export interface Action {
  readonly name: string;
  readonly index: number;
  readonly unless: Reason | null;
}

export function allowedAction(dialect: Dialect, role: Role, offered: readonly string[]): Action | null {
  for (const entry of allowList) {
    if (entry.dialect !== dialect || entry.role !== role) continue;
    const name = offered.find((action) => entry.actions.includes(action));
    if (name) return { name, index: offered.indexOf(name), unless: entry.unless ?? null };
  }
  return null;
}
