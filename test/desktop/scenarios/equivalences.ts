import { expect } from "vitest";
import type { Toolkit, Widget } from "../../witness/spec.js";
import type { Bench } from "../harness/bench.js";
import { allToolkits, browsers, native, type Scenario } from "../harness/scenario.js";
import { button, changed, control, item } from "../harness/widgets.js";

interface Kind {
  widget: Widget;
  target: string;
  /** The toolkits in which it is allow-listed. */
  toolkits: readonly Toolkit[];
  /** The roles that it has in a toolkit, if not that of `target`. They differ between a toolkit's versions. */
  roles?: Partial<Record<Toolkit, string[]>>;
  /** What to click first. */
  opener?: string;
}

const own = (type: string, more = {}) => control(type as "button", "It", undefined, more);
const pages = ["First", "It"].map((id) => ({ ...item(id), child: button(`In ${id[0]}`) }));
const notQt = ["gtk3", "gtk4", ...browsers] as const;

const profiles = { gtk3: "gtk3", gtk4: "gtk4", qt: "qt-widgets", chromium: "chromium-web", firefox: "firefox-web" };
const rolesIn = ({ roles, target }: Kind, toolkit: Toolkit) => roles?.[toolkit] ?? [target];

const kinds: Record<string, Kind> = {
  button: { widget: own("button"), target: "button", toolkits: allToolkits },
  link: { widget: own("link"), target: "link", roles: { gtk3: ["button"] }, toolkits: notQt },
  toggle: { widget: own("toggle"), target: "button", roles: { qt: ["checkbox"] }, toolkits: allToolkits },
  switch: {
    widget: own("switch", { width: 44, height: 24 }),
    target: "switch",
    roles: {
      gtk3: ["button"],
      gtk4: ["checkbox", "switch"],
      qt: ["checkbox"],
      chromium: ["button"],
      firefox: ["button"],
    },
    toolkits: allToolkits,
  },
  "check box": {
    widget: own("checkbox", { width: 0, height: 0 }),
    target: "checkbox",
    toolkits: ["gtk3", "qt", ...browsers],
  },
  "radio button": { widget: own("radio", { group: "g" }), target: "radio", toolkits: ["gtk3", ...browsers] },
  tab: { widget: { type: "tabs", id: "Tabs", pages }, target: "tab", toolkits: ["qt", ...browsers] },
  expander: {
    widget: { type: "expander", ...item("It"), child: button("Inner") },
    target: "button",
    toolkits: ["gtk4", ...browsers],
  },
  "menu item": {
    widget: control("menubutton", "Menu", undefined, { items: [item("It")] }),
    opener: 'button "Menu"',
    target: "menuitem",
    toolkits: ["gtk4", ...browsers],
  },
  "check item": {
    widget: control("menubutton", "Menu", undefined, { items: [item("It", { checked: false })] }),
    opener: 'button "Menu"',
    // It has no role of its own in GTK 4.18.
    target: "menuitem",
    roles: { gtk4: ["menuitem", "menuitemcheckbox"] },
    toolkits: ["gtk4"],
  },
};

/** Clicks a control twice from its first state, so that a toggle goes both ways, and gives the log. */
async function outcome(bench: Bench, { widget, target, opener }: Kind, route: "action" | "raw" | "auto") {
  await bench.show([widget]);
  const routes = [];
  let role;
  for (let round = 0; round < (opener || widget.type === "expander" ? 1 : 2); round++) {
    if (opener) await bench.desktop.click(opener, { route: "raw" });
    const point = await bench.until(`${target} to have a point`, async () => {
      const { element } = await bench.desktop.at(`${target} "It"`);
      return element?.placement === "exact" && element.point;
    });
    const result = await bench.desktop.click(`${point.x},${point.y}`, { route });
    role = result.element?.role;
    routes.push(result.route === "action" ? "action" : result.reason);
  }
  return { routes, role, log: await bench.log() };
}

export const equivalences = Object.entries(kinds).map(([name, kind]): Scenario => ({
  name: `the action of a ${name} equals a raw click`,
  desktops: ["sway"],
  toolkits: kind.toolkits,
  proves: Object.fromEntries(kind.toolkits.map((toolkit) => [profiles[toolkit], rolesIn(kind, toolkit)])),
  async run(bench, toolkit) {
    const raw = await outcome(bench, kind, "raw");
    const scripted = toolkit === "chromium" && ["tab", "menuitem"].includes(kind.target);
    const onRequest = toolkit === "gtk3" || toolkit === "firefox" || scripted;
    const action = await outcome(bench, kind, onRequest ? "action" : "auto");
    expect(raw.log).not.toEqual([]);
    expect(action.routes).toEqual(raw.routes.map(() => "action"));
    expect(action.log).toEqual(raw.log);
    expect(rolesIn(kind, toolkit)).toContain(action.role);
  },
}));

export const lacks = (["check box", "radio button"] as const).map((name): Scenario => ({
  name: `no action of a ${name} does what a click does, so it goes raw`,
  desktops: ["sway"],
  toolkits: native.filter((toolkit) => !kinds[name].toolkits.includes(toolkit)),
  async run(bench) {
    const { widget, target } = kinds[name];
    await bench.show([widget]);
    const { actions } = await bench.element(`${target} "It"`, { detail: "rich" });
    for (const action of actions!) await bench.desktop.act("raw", `${target} "It"`, action);
    expect(await bench.log()).toEqual([]);
    const { routes, log } = await outcome(bench, kinds[name], "auto");
    expect([routes[0], log[0]]).toEqual(["no_actuator", changed("It", true)]);
  },
}));
