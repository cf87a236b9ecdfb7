/** What a witness app shows and what it reports. Lengths are in the toolkit's own units. */

export const toolkits = [
  "gtk3",
  "gtk4",
  "qt",
  "qt5",
  "chromium",
  "chromium-app",
  "firefox",
  "webkit-gtk3",
  "webkit-gtk4",
] as const;
export type Toolkit = (typeof toolkits)[number];

export type Spec = WindowSpec | { windows: WindowSpec[] };

export interface WindowSpec {
  title: string;
  width: number;
  height: number;
  /** GTK only. */
  headerBar?: boolean;
  root: Widget;
}

export type Widget = Container | Control;

interface Common {
  /** `#rrggbb`: a flat fill of the whole widget, the same in every state. Without it the theme decides. */
  colour?: string;
  /** The least size. A control does not stretch. */
  width?: number;
  height?: number;
  margin?: number;
  disabled?: boolean;
}

interface Box extends Common {
  /** One length, or a vertical and a horizontal one. */
  padding?: number | [number, number];
  border?: number;
  spacing?: number;
  /** Web only. Browsers leave a plain box out of the tree, but not a group. */
  group?: boolean;
  children: Widget[];
}

export type Container =
  | (Box & { type: "column" | "row" })
  | (Box & { type: "grid"; columns: number })
  | (Common & { type: "scroll"; height: number; offset?: number; child: Widget })
  /** The second child lies on the first, at `x`, `y` from its top left. */
  | (Common & { type: "overlay"; children: [Widget, Widget]; x?: number; y?: number })
  /** Logs `change` with the id of the page. */
  | (Common & { type: "tabs"; id: string; pages: (Named & { child: Widget })[] })
  | (Common & Named & { type: "expander"; expanded?: boolean; child: Widget })
  /** A label beside a control, and tied to it. */
  | (Common & { type: "captioned"; caption: string; child: Widget })
  /** Web only. */
  | (Common & { type: "iframe"; width: number; height: number; border?: number; crossOrigin?: boolean; child: Widget })
  /** Web only. An element with `data-witness="ID"` logs its clicks, and scripts may call `witness(event)`. */
  | (Common & { type: "html"; html: string });

interface Named {
  id: string;
  /** The accessible name, and the visible text where the control has one. */
  label: string;
}

/** Logs `activate`; with `checked`, it is a check item and logs `change`. */
export interface MenuItem extends Named {
  checked?: boolean;
  disabled?: boolean;
  /** Its submenu. Not on the web. */
  items?: MenuItem[];
}

export interface TreeRow {
  label: string;
  /** In GTK 3, it then has a cell with a check box, which logs `change` too. */
  checked?: boolean;
  rows?: TreeRow[];
}

/** It logs `open` and `close` with its own id, or else with its button's. */
export interface Dialog {
  id?: string;
  title?: string;
  modal: boolean;
  root: Widget;
}

export type Control = Common &
  Named &
  (
    | {
        type: "button";
        opens?: Dialog;
        /** Closes the dialog or popover that it is in. */
        closes?: boolean;
        /** In GTK and Qt, its handler stops the app until that gets SIGCONT. */
        freezes?: boolean;
      }
    /** Qt has no switch, and shows a check box. */
    | { type: "toggle" | "checkbox" | "switch"; checked?: boolean }
    /** Only the one that turns on logs `change`. A group starts with none on, unless one is `checked`. */
    | { type: "radio"; group: string; checked?: boolean }
    | { type: "link" | "label" }
    | { type: "entry" | "textview"; text?: string; /** An entry only. */ password?: boolean }
    /** From 0 to 100. */
    | { type: "slider"; value?: number }
    | { type: "canvas"; contextMenu?: MenuItem[] }
    /** Logs `change` with the option's text. A browser does not say when it opens. */
    | { type: "dropdown"; options: string[] }
    /** A drop-down that takes any text. Logs `change` with that. On the web it has a `datalist`. */
    | { type: "combo"; options: string[] }
    /** From 0 to 100, in steps of 0.5. */
    | { type: "number"; value?: number }
    /** Qt only. Its value is written as 2024-12-31, and shown day first. */
    | { type: "date"; value: string }
    /** Not on the web. A row logs `change` with its label for an id, and whether it is expanded. */
    | { type: "tree"; rows: TreeRow[] }
    | { type: "menubutton"; items: MenuItem[] }
    | { type: "popover"; child: Widget }
    | { type: "menubar"; menus: (Named & { items: MenuItem[] })[] }
    /** One click activates a row. */
    | { type: "list"; rows: (Named & { colour?: string })[] }
  );

export type Modifier = "shift" | "ctrl" | "alt" | "super";

export type WitnessEvent =
  | { event: "click" | "activate" | "open" | "close"; id: string }
  | { event: "change"; id: string; value: boolean | number | string }
  /** One for each press, so a double click is a count of 1 and then of 2. Buttons are 1 left, 2 middle, 3 right. */
  | { event: "press"; id: string; x: number; y: number; button: number; count: number; modifiers: Modifier[] };
