import type { MenuItem, Widget, WindowSpec } from "./spec.js";

const row = (...children: Widget[]): Widget => ({ type: "row", spacing: 10, children });
const column = (...children: Widget[]): Widget => ({ type: "column", padding: 6, spacing: 6, children });

function button(id: string, colour?: string): Widget & { type: "button" } {
  return { type: "button", id, label: id, colour, width: 100, height: 36 };
}

function items(menu: string): MenuItem[] {
  return [
    { id: `${menu}-first`, label: "First" },
    { id: `${menu}-check`, label: "Check", checked: false },
    { id: `${menu}-disabled`, label: "Disabled", disabled: true },
  ];
}

const size = { width: 100, height: 36 };

/** One of everything that all toolkits have. */
export const gallery: WindowSpec = {
  title: "Gallery",
  width: 900,
  height: 720,
  root: {
    type: "column",
    padding: [11, 17],
    border: 1,
    spacing: 10,
    children: [
      { type: "menubar", id: "bar", label: "Bar", menus: [{ id: "file", label: "File", items: items("file") }] },
      row(
        button("plain", "#e02020"),
        button("themed"),
        { ...button("disabled", "#a06060"), disabled: true },
        {
          ...button("modal", "#e08020"),
          opens: { modal: true, root: column({ ...button("done", "#20e080"), closes: true }) },
        },
        {
          ...button("modeless", "#e0c020"),
          opens: { modal: false, root: column({ ...button("hide", "#80e020"), closes: true }) },
        },
        { type: "link", id: "link", label: "Link", colour: "#c0c0ff", ...size },
        { type: "label", id: "label", label: "Label", colour: "#c0ffc0", ...size },
      ),
      row(
        { type: "toggle", id: "toggle", label: "Toggle", colour: "#20c0c0", ...size },
        { type: "checkbox", id: "checkbox", label: "Check box", colour: "#60a0e0", ...size },
        { type: "radio", id: "one", label: "One", group: "number", checked: true, colour: "#a0a0e0", ...size },
        { type: "radio", id: "two", label: "Two", group: "number", colour: "#c080e0", ...size },
        { type: "switch", id: "switch", label: "Switch", colour: "#e080c0", ...size },
        { type: "slider", id: "slider", label: "Slider", value: 10, colour: "#e0e0a0", width: 160, height: 36 },
      ),
      row(
        { type: "dropdown", id: "dropdown", label: "Fruit", options: ["Apple", "Pear"], colour: "#80c080", ...size },
        { type: "menubutton", id: "menu", label: "Menu", items: items("menu"), colour: "#c0a080", ...size },
        {
          type: "popover",
          id: "popover",
          label: "Popover",
          child: column(button("inner", "#40a0ff")),
          colour: "#80a0c0",
          ...size,
        },
        { type: "entry", id: "entry", label: "Entry", text: "text", colour: "#ffe0c0", width: 180, height: 36 },
        { type: "textview", id: "textview", label: "Notes", text: "notes", colour: "#ffc0e0" },
      ),
      row(
        { type: "canvas", id: "canvas", label: "Canvas", colour: "#2040c0", contextMenu: items("context") },
        {
          type: "scroll",
          width: 160,
          height: 120,
          offset: 60,
          child: column(...[1, 2, 3, 4, 5, 6].map((n) => button(`scrolled-${n}`, `#${n}0d0${n}0`))),
        },
        {
          type: "overlay",
          x: 60,
          y: 30,
          children: [{ ...button("under", "#d04080"), width: 180, height: 90 }, button("over", "#f0f040")],
        },
        {
          type: "list",
          id: "list",
          label: "List",
          width: 140,
          rows: [1, 2, 3].map((n) => ({ id: `row-${n}`, label: `Row ${n}`, colour: `#d0${n}0f0` })),
        },
      ),
      row(
        {
          type: "tabs",
          id: "tabs",
          width: 240,
          pages: ["a", "b"].map((id) => ({
            id,
            label: `Tab ${id}`,
            child: column(button(`page-${id}`, `#${id}0${id}040`)),
          })),
        },
        {
          type: "grid",
          columns: 2,
          spacing: 4,
          padding: 5,
          border: 2,
          margin: 3,
          children: [1, 2, 3, 4].map((n) => button(`cell-${n}`, `#f0${n}0a8`)),
        },
        { type: "expander", id: "expander", label: "More", width: 140, child: column(button("revealed", "#40f0f0")) },
      ),
    ],
  },
};
