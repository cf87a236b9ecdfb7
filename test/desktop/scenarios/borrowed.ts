import type { DesktopName } from "../../../scripts/lab/index.js";
import type { Toolkit } from "../../witness/spec.js";
import { mainToolkits, native, type Scenario } from "../harness/scenario.js";

const webKit = ["webkit-gtk3", "webkit-gtk4"] as const;
const sway = ["sway"] as const;

const kde = ["kde"] as const;

const fractional = { scale: 1.25 };
const x11Client = { launch: { xwayland: true } };

/** The start of a row's name, and where else it runs. */
const loans: [string, readonly Toolkit[], readonly DesktopName[], Partial<Scenario>?][] = [
  ["a floating window's button at scale", webKit, ["sway", "gnome"]],
  ["a tiled window's button", [...webKit, "qt5"], ["x11"], { scale: 1 }],
  ["a button in an iframe of another origin", ["webkit-gtk4"], sway],
  ["a form is filled in", webKit, sway],
  ["ASCII, accents, CJK", ["webkit-gtk3"], sway],
  ["nothing fires behind a modal dialog", ["webkit-gtk3"], sway],
  ["an overlay takes the click", ["webkit-gtk4"], sway],
  ["a ref follows its control", ["webkit-gtk3"], sway],
  ["events tell of focus", ["webkit-gtk3"], sway],
  ["a form is filled in", ["qt5"], sway, x11Client],
  ["a snapshot has the screenshot's boxes", ["qt5"], sway, x11Client],
  ["nothing fires behind a modal dialog", ["qt5"], sway, x11Client],
  ["a menu over a button", ["qt5", "qt"], ["sway", "gnome"], x11Client],
  ["ASCII, accents, CJK", native, kde],
  ["ASCII, accents, CJK", mainToolkits, kde, fractional],
  ["auto chooses the action", mainToolkits, kde, fractional],
  ["a menu over a button", native, kde, fractional],
  ["the items of a browser's own menu", ["chromium"], kde, fractional],
  ["a page's open drop-down", ["chromium"], kde],
  ["the upper of two windows", ["gtk3", "qt", "chromium"], kde],
  ["the upper of two windows", mainToolkits, kde, fractional],
  ["each window verb", ["gtk3"], kde, fractional],
];

/** The toolkits that have few rows of their own run some of the others'. */
export function borrowedFrom(rows: readonly Scenario[]): Scenario[] {
  return loans.map(([start, toolkits, desktops, more]) => {
    const row = rows.find(({ name }) => name.startsWith(start));
    if (!row) throw new Error(`No scenario's name starts with "${start}".`);
    const name = `${row.name}${more === x11Client ? ", under XWayland" : more === fractional ? ", at scale 1.25" : ""}`;
    return { ...row, name, toolkits, desktops, proves: undefined, onHyprland: undefined, ...more };
  });
}
