import { apps, type AppToolkit, toolkitNames } from "../../scripts/survey/subjects/apps.js";
import { table } from "./markdown.js";

/** How its clicks go, and what does not work. */
const notes: Record<AppToolkit, [clicks: string, limits: string]> = {
  gtk3: ["raw; by action on request", "Tabs have the box of their label. An icon view may list no items."],
  gtk4: [
    "by action or raw",
    "Padding is read off the screen, and stays `estimated` where that fails. Tables have no addresses.",
  ],
  qt: ["by action or raw", "Dialogs do not say whether they are modal, and are taken to be."],
  qt5: ["raw", "It can miss the accessibility bus as it starts. Tested as an X11 client only."],
  "qt-quick": ["raw", "Popups do not say whether they are modal, and are taken to be."],
  libreoffice: ["raw", "A drop-down that cannot be typed into has no value, and Calc's input line is missing."],
  swing: ["raw", "It needs Java's accessibility bridge."],
  chromium: ["by action or raw", "It needs `--force-renderer-accessibility`, which `setup` gives it."],
  firefox: ["raw in pages; by action on request", "It needs `GNOME_ACCESSIBILITY=1`, which `setup` sets."],
  webkit: ["raw", "`changes` miss a change of plain text. Tested with its own sandbox off."],
};

export function appsSection(): string[] {
  const labels = (toolkit: string) =>
    Object.values(apps)
      .flatMap((app) => (app.toolkit === toolkit ? app.label : []))
      .join(", ");
  return [
    "## Apps and toolkits",
    "In each of these apps, controls are found by name and by pixel, have boxes, and can be clicked, in menus and dialogs too.\n[The survey](survey.md#figures) opens them on sway, GNOME and X11, and says how often that fails. [Quirks](quirks.md) explains the limits.",
    table(
      ["Toolkit", "Apps", "Clicks go", "Limits"],
      Object.entries(notes).map(([toolkit, note]) => [toolkitNames[toolkit as AppToolkit], labels(toolkit), ...note]),
    ),
    "A model that had only the skill tried ten more apps on GNOME. It finished a job in each of Meld, FileZilla, Gwenview, qBittorrent,\nDB Browser for SQLite, HomeBank, KolourPaint, Disk Usage Analyzer and AbiWord. In GNOME Calendar it filled in an event, which the\nlab could not save. FileZilla's file lists are each a `canvas`, whose text is read [from pixels](pixels.md). Meld's\nstatus bar is missing from snapshots. `menu` does not find a menu that lies behind a tool bar's overflow button, as Gwenview's can.",
    "In any other toolkit with a tree, such as Flutter, boxes are `estimated` and clicks go raw. An app without a tree, such as a\nterminal, takes clicks on points, keys and text.",
    "## Desktops",
  ];
}
