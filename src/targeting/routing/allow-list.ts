import type { Toolkit } from "../../accessibility/application.js";
import type { Reason } from "../../contract/reasons.js";
import type { Role } from "../../contract/roles.js";

/** A browser's own interface and its web content are built by different code, and so are Qt Widgets and Qt Quick. */
export type Dialect = Toolkit | "chromium-web" | "firefox-web" | "qt-quick";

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
  { dialect: "gtk3", role: "button", actions: ["click", "toggle"], unless: "may_deadlock" },
  { dialect: "gtk3", role: "checkbox", actions: ["click"], unless: "may_deadlock" },
  { dialect: "gtk3", role: "radio", actions: ["click"], unless: "may_deadlock" },

  { dialect: "gtk4", role: "button", actions: ["click", "activate"] },
  { dialect: "gtk4", role: "link", actions: ["click"] },
  // A switch has this role before GTK 4.20. A check box has no action.
  { dialect: "gtk4", role: "checkbox", actions: ["toggle"] },
  { dialect: "gtk4", role: "switch", actions: ["toggle"] },
  { dialect: "gtk4", role: "menuitem", actions: ["click"] },
  { dialect: "gtk4", role: "menuitemcheckbox", actions: ["click"] },

  // `Toggle`, which is all that a radio button has, skips the `clicked` signal. A menu item's `Press` leaves its menu open.
  { dialect: "qt", role: "button", actions: ["Press"] },
  { dialect: "qt", role: "button", actions: ["ShowMenu"] },
  { dialect: "qt", role: "checkbox", actions: ["Press"] },
  { dialect: "qt", role: "tab", actions: ["Press"] },

  { dialect: "chromium", role: "button", actions: ["press"] },
  { dialect: "chromium-web", role: "button", actions: ["press", "check", "uncheck", "open"] },
  { dialect: "chromium-web", role: "link", actions: ["jump"] },
  { dialect: "chromium-web", role: "checkbox", actions: ["check", "uncheck"] },
  { dialect: "chromium-web", role: "radio", actions: ["check", "uncheck"] },
  { dialect: "chromium-web", role: "tab", actions: ["click", "select"], unless: "needs_hover" },
  { dialect: "chromium-web", role: "menuitem", actions: ["click", "select"], unless: "needs_hover" },

  { dialect: "firefox", role: "button", actions: ["press", "click"] },
  { dialect: "firefox-web", role: "button", actions: ["press", "expand", "collapse"], unless: "unseen_overlay" },
  { dialect: "firefox-web", role: "link", actions: ["jump"], unless: "unseen_overlay" },
  { dialect: "firefox-web", role: "checkbox", actions: ["check", "uncheck"], unless: "unseen_overlay" },
  { dialect: "firefox-web", role: "radio", actions: ["select"], unless: "unseen_overlay" },
  { dialect: "firefox-web", role: "tab", actions: ["press", "switch"], unless: "unseen_overlay" },
  { dialect: "firefox-web", role: "menuitem", actions: ["press", "click"], unless: "unseen_overlay" },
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
