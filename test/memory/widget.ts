import { bitOf } from "../../src/accessibility/states.js";

/** AT-SPI's role numbers. */
const roles = {
  alert: 2,
  canvas: 6,
  checkbox: 7,
  combobox: 11,
  dialog: 16,
  filler: 20,
  frame: 23,
  label: 29,
  list: 31,
  listitem: 32,
  menu: 33,
  menubar: 34,
  menuitem: 35,
  group: 39,
  password: 40,
  progressbar: 42,
  button: 43,
  scrollbar: 48,
  scrollpane: 49,
  slider: 51,
  table: 55,
  cell: 56,
  textbox: 61,
  application: 75,
  row: 90,
  document: 95,
};

export type Box = [x: number, y: number, width: number, height: number];

export interface WidgetSpec {
  /** In its window. Null for a widget that the toolkit gives no place. */
  box?: Box | null;
  states?: string[];
  without?: string[];
  text?: string;
  range?: { value: number; min: number; max: number };
  /** Its HTML tag and the like. */
  attributes?: Record<string, string>;
  id?: string;
  description?: string;
  labelledBy?: Widget;
  actions?: string[];
  /** Runs for a raw click and for an action alike. */
  onClick?(widget: Widget): void;
  /** What the field makes of its text after each key, as an editor indents or a cell completes. */
  onKey?(widget: Widget, character: string): void;
}

let count = 0;
const byPath = new Map<string, WeakRef<Widget>>();

export const widgetAt = (path: string) => byPath.get(path)?.deref();

/** One accessible object. Tests change its fields directly. */
export class Widget {
  readonly path = `/node/${++count}`;
  readonly states = new Set(["visible", "showing", "enabled"]);
  children: Widget[] = [];
  parent: Widget | null = null;
  box: Box | null;
  text: string | undefined;
  /** Its ends are the caret when nothing is selected. */
  selection: [number, number];
  /** Set on the root by its app. */
  emit?: (widget: Widget, member: string, detail: string, on: boolean, about?: Widget | string) => void;

  constructor(
    readonly kind: keyof typeof roles,
    public name: string,
    readonly spec: WidgetSpec,
    children: Widget[],
  ) {
    const isField = kind === "textbox" || kind === "password";
    this.box = spec.box ?? null;
    this.text = spec.text ?? (isField ? "" : undefined);
    this.selection = [this.text?.length ?? 0, this.text?.length ?? 0];
    if (isField) this.states.add("editable");
    if (isField || kind === "button" || kind === "checkbox") this.states.add("focusable");
    for (const state of spec.states ?? []) this.states.add(state);
    for (const state of spec.without ?? []) this.states.delete(state);
    byPath.set(this.path, new WeakRef(this));
    this.replace(children);
  }

  get role() {
    return roles[this.kind];
  }

  get stateWords() {
    const words = [0, 0];
    for (const bit of [...this.states].map(bitOf)) words[bit >> 5] |= 1 << (bit & 31);
    return words;
  }

  get root(): Widget {
    return this.parent?.root ?? this;
  }

  get all(): Widget[] {
    return [this, ...this.children.flatMap((child) => child.all)];
  }

  /** Destroys the children that are not among the new ones, and says so on the bus. */
  replace(children: Widget[]) {
    const before = this.children;
    this.children = children;
    for (const child of before.filter((each) => !children.includes(each))) {
      child.parent = null;
      this.root.emit?.(this, "ChildrenChanged", "remove", false, child);
    }
    for (const child of children.filter((each) => each.parent !== this)) {
      child.parent = this;
      this.root.emit?.(this, "ChildrenChanged", "add", false, child);
    }
  }

  set(state: string, on: boolean) {
    if (this.states.has(state) === on) return;
    this.states[on ? "add" : "delete"](state);
    this.root.emit?.(this, "StateChanged", state, on);
  }

  /** Changes its name and its text, and says so on the bus. */
  rename(name: string, text = name) {
    const [nameBefore, textBefore] = [this.name, this.text];
    this.name = name;
    if (name !== nameBefore) this.root.emit?.(this, "PropertyChange", "accessible-name", false, name);
    if (textBefore === undefined) return;
    this.text = text;
    if (textBefore) this.root.emit?.(this, "TextChanged", "delete", false, textBefore);
    this.root.emit?.(this, "TextChanged", "insert", false, text);
  }

  focus() {
    for (const other of this.root.all) if (other !== this) other.set("focused", false);
    this.set("focused", true);
  }

  /** Puts text in the place of the selection. */
  insert(text: string) {
    const [start, end] = this.selection;
    this.text = this.text!.slice(0, start) + text + this.text!.slice(end);
    this.selection = [start + text.length, start + text.length];
  }

  /** The innermost widget at a point of its window. Later siblings lie on top. */
  at(x: number, y: number): Widget | null {
    const [left, top, width, height] = this.box ?? [0, 0, 0, 0];
    if (!this.states.has("showing") || x < left || y < top || x >= left + width || y >= top + height) return null;
    return this.children.findLast((child) => child.at(x, y))?.at(x, y) ?? this;
  }
}

export const widget = (kind: keyof typeof roles, name = "", spec: WidgetSpec = {}, children: Widget[] = []) =>
  new Widget(kind, name, spec, children);
