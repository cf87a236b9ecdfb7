import { expect } from "vitest";
import type { Toolkit, Widget } from "../../witness/spec.js";
import type { Bench } from "../harness/bench.js";
import { pointIn } from "../harness/picture.js";
import { allToolkits, browsers, mainToolkits, native, type Scenario } from "../harness/scenario.js";
import { blue, button, changed, clicked, control, green, html, item, red } from "../harness/widgets.js";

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

const equivalences = Object.entries(kinds).map(([name, kind]): Scenario => ({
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

const lacks = (["check box", "radio button"] as const).map((name): Scenario => ({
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

export const actions: Scenario[] = [
  ...equivalences,
  ...lacks,
  {
    name: "the actions of Firefox's own buttons equal a raw click",
    desktops: ["sway"],
    toolkits: ["firefox"],
    proves: { firefox: ["button"] },
    async run(bench) {
      await bench.show([]);
      await bench.picture();
      const loads = () => bench.witness.app.lines.filter((line) => line.includes('"ready"')).length;
      const click = async (target: string, route: "raw" | "auto") => {
        const { point } = await bench.element(target);
        const result = await bench.desktop.click(`${point!.x},${point!.y}`, { route });
        expect(result.route, result.reason).toBe(route === "raw" ? "raw" : "action");
      };
      const tabs = (count: number) =>
        bench.until(`${count} tabs`, async () => (await bench.desktop.find("tab")).elements.length === count);
      // The hidden menu bar has a second one.
      await bench.element('button "Close"');
      for (const route of ["raw", "auto"] as const) {
        const before = loads();
        await click('button "Reload"', route);
        await bench.until("the page to load again", async () => loads() === before + 1);
        await bench.desktop.click('button "Open a new tab (Ctrl+T)"', { route: "raw" });
        await tabs(2);
        // The preview of a tab is a panel, like a menu, but takes no click.
        await bench.desktop.move('tab "Witness"');
        await bench.desktop.wait("tooltip");
        await click('tab "New Tab" button "Close tab"', route);
        await tabs(1);
      }
    },
  },
  {
    name: "the padding of Chromium's New Tab and Close buttons takes no click",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      await bench.show([]);
      await bench.picture();
      const tabs = (count: number) =>
        bench.until(`${count} tabs`, async () => (await bench.desktop.find("tab")).elements.length === count);
      for (const [target, padding, count] of [
        ['button "New Tab"', [14, 38], 2],
        ['tab "New Tab" button "Close"', [2, 14], 1],
      ] as const) {
        const { bounds, placement } = await bench.until(`${target} to stand still`, async () => {
          const before = await bench.element(target);
          await bench.picture();
          const now = await bench.element(target);
          return now.bounds!.x === before.bounds!.x && now;
        });
        expect(placement).toBe("estimated");
        const missed = await bench.desktop.click(pointIn(bounds!, ...padding));
        expect(missed).toMatchObject({ route: "raw", reason: "near_edge" });
        expect(await bench.desktop.click(pointIn(bounds!))).toMatchObject({ route: "action" });
        await tabs(count);
      }
    },
  },
  {
    name: "a canvas and a slider see the position, and a text view keeps its text",
    desktops: ["sway"],
    toolkits: mainToolkits,
    async run(bench) {
      const slider = control("slider", "Slider", green, { width: 400, value: 90 });
      await bench.show([
        control("canvas", "Canvas", blue),
        slider,
        control("textview", "Notes", red, { text: "one line" }),
      ]);
      const [canvas, track, notes] = await bench.see([blue, green, red]);
      await bench.element('textbox "Notes"');
      expect(await bench.desktop.click(pointIn(canvas, 30, 30))).toMatchObject({ route: "raw" });
      const position = { route: "raw", reason: "position_matters" };
      expect(await bench.desktop.click(pointIn(track, track.width / 4))).toMatchObject(position);
      expect(await bench.desktop.click(pointIn(notes, 10, 10))).toMatchObject(position);
      const [press, ...slides] = await bench.log();
      expect(press).toMatchObject({ id: "Canvas", x: expect.closeTo(30.5, -0.5), y: expect.closeTo(30.5, -0.5) });
      expect(slides.at(-1)).toMatchObject({ id: "Slider", value: expect.toSatisfy((value) => value < 90) });
      expect(await bench.element('textbox "Notes"')).toMatchObject({ value: "one line" });
    },
  },
  {
    name: "a GTK 3 button that runs a dialog leaves the app answering",
    desktops: ["sway", "x11"],
    toolkits: ["gtk3"],
    async run(bench) {
      await bench.show([
        button("Open", red, { opens: { modal: true, root: button("Done", green, { closes: true }) } }),
      ]);
      const box = await bench.expectBox('button "Open"', red);
      expect(await bench.desktop.click(pointIn(box))).toMatchObject({ route: "raw", reason: "may_deadlock" });
      await bench.desktop.click(pointIn(await bench.expectBox('button "Done"', green)));
      await bench.witness.waitFor(({ event }) => event === "close");
      expect(await bench.log()).toContainEqual(clicked("Done"));
    },
  },
  {
    name: "a Qt check box takes no click beside its text",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([control("checkbox", "Wrap", red, { width: 300 })]);
      const [box] = await bench.see([red]);
      await bench.element('checkbox "Wrap"');
      expect(await bench.desktop.click(pointIn(box, 250))).toMatchObject({ route: "raw" });
      expect(await bench.desktop.click(pointIn(box, 10))).toMatchObject({ route: "action", via: "Press" });
      expect(await bench.log()).toEqual([changed("Wrap", true)]);
    },
  },
  {
    name: "a button in a disabled container is disabled",
    desktops: ["sway"],
    toolkits: native,
    async run(bench) {
      await bench.show([{ type: "row", disabled: true, children: [button("Save", red)] }]);
      const box = await bench.expectBox('button "Save"', red);
      expect(await bench.desktop.click(pointIn(box))).toMatchObject({ route: "raw", reason: "disabled" });
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a web button that listens only for pointerdown gets it",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const listener = `onpointerdown="witness({event:'click',id:'Down'})"`;
      await bench.show([
        html(`<div role=button ${listener} style="width:120px;height:40px;background:${red}">Down</div>`),
      ]);
      await bench.desktop.click(pointIn(await bench.expectBox('button "Down"', red)));
      expect(await bench.log()).toEqual([clicked("Down")]);
    },
  },
  {
    name: "a Copy button fills the clipboard",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const style = `width:120px;height:40px;border:0;background:${red}`;
      await bench.show([
        html(`<button onclick="navigator.clipboard.writeText('copied')" style="${style}">Copy</button>`),
      ]);
      const result = await bench.desktop.click(pointIn(await bench.expectBox('button "Copy"', red)));
      expect(result).toMatchObject({ route: "raw", reason: "needs_input_event" });
      await bench.until("the text", async () => (await bench.lab.run("wl-paste", ["-n"])).stdout === "copied");
    },
  },
  {
    name: "a click takes the focus from typed text",
    desktops: ["sway"],
    toolkits: ["gtk4", "qt"],
    async run(bench) {
      await bench.show([control("entry", "Name", blue), control("button", "Save", red)]);
      const point = pointIn((await bench.see([red]))[0]);
      await bench.desktop.type("Ada", { into: 'textbox "Name"' });
      expect(await bench.desktop.click(point, { background: true })).toMatchObject({
        route: "action",
        warnings: [{ kind: "focus_matters" }],
      });
      expect(await bench.desktop.click(point)).toMatchObject({ route: "raw", reason: "focus_matters" });
      await bench.desktop.wait('button "Save"[focused=true]');
      expect(await bench.desktop.click(point)).toMatchObject({ route: "action", warnings: [] });
      expect((await bench.log()).filter(({ event }) => event === "click")).toEqual(Array(3).fill(clicked("Save")));
    },
  },
  {
    name: "a button that is half scrolled out ends where a raw click leaves it",
    desktops: ["sway"],
    toolkits: ["gtk4", "qt", "chromium"],
    async run(bench, toolkit) {
      const children = [button("First"), button("Half", red), button("Last")];
      const reasons: Record<string, string> = { gtk4: "focus_matters", chromium: "near_edge" };
      const outcomes = [];
      for (const route of ["raw", "auto"] as const) {
        await bench.show([{ type: "scroll", width: 200, height: 72, child: { type: "column", children } }]);
        const [half] = await bench.see([red]);
        await bench.element('button "Half"');
        const result = await bench.desktop.click(pointIn(half), { route });
        if (route === "auto") expect(result.reason).toBe(reasons[toolkit] ?? "equivalent_action");
        await bench.witness.waitFor(({ id }) => id === "Half");
        const isWhole = async () => (await bench.see([red]))[0].height >= 39;
        if (toolkit === "gtk4") await bench.until("the button to scroll into view", isWhole);
        expect(await bench.log()).toEqual([clicked("Half")]);
        outcomes.push(await isWhole());
      }
      expect(outcomes[1]).toBe(outcomes[0]);
    },
  },
  {
    name: "an app in German gives the same result",
    desktops: ["sway"],
    toolkits: ["gtk3", "gtk4"],
    launch: { env: { LANG: "de_DE.UTF-8" } },
    async run(bench) {
      await bench.show([button("Speichern", red)]);
      const box = await bench.expectBox('button "Speichern"', red);
      expect(await bench.desktop.click(pointIn(box), { route: "action" })).toMatchObject({ via: "click" });
      expect(await bench.log()).toEqual([clicked("Speichern")]);
    },
  },
];
