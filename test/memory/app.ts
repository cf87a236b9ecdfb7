import { rootPath } from "../../src/accessibility/peer.js";
import { bitOf } from "../../src/accessibility/states.js";
import { type Widget, widget, widgetAt } from "./widget.js";

const toolkits = {
  gtk3: { label: ["gtk", "3.24.0"], action: "click" },
  gtk4: { label: ["GTK", "4.18.0"], action: "click" },
  qt: { label: ["Qt", "6.8.0"], action: "Press" },
  chromium: { label: ["Chromium", "156"], action: "press" },
  unknown: { label: ["Acme", "1.0"], action: "click" },
};

/** AT-SPI's number for the relation. */
const labelledBy = 2;

export type Toolkit = keyof typeof toolkits;

/** An error reply. */
export class Refusal extends Error {}
const refuse = (name: string): never => {
  throw new Refusal(`org.freedesktop.DBus.Error.${name}`);
};

/** The calls that change an app. */
export const commands = new Set([
  ...["DoAction", "GrabFocus", "ScrollTo", "SelectChild", "Set", "SetCaretOffset", "AddSelection", "SetSelection"],
  ...["SetTextContents", "InsertText", "DeleteText"],
]);

/** An accessible app, which answers AT-SPI's calls from a tree of widgets and logs what was done to it. */
export class App {
  readonly root: Widget;
  /** The names of the widgets that were clicked, whichever way. */
  readonly clicks: string[] = [];
  /** Runs before each call is answered. It may throw a `Refusal`. */
  onCall: (member: string, widget: Widget | undefined) => void = () => {};
  /** Runs when a number has been set, as of a scroll bar. */
  onValue: (widget: Widget) => void = () => {};
  frozen = false;
  /** Otherwise it counts as having started just after the service began to listen. */
  isOlderThanService = false;
  #lastHit: Widget | null = null;

  constructor(
    readonly busName: string,
    readonly pid: number,
    name: string,
    readonly toolkit: Toolkit,
  ) {
    this.root = widget("application", name);
    Object.assign(this.root, { path: rootPath });
  }

  click(target: Widget) {
    if (!target.states.has("enabled")) return;
    this.clicks.push(target.name);
    if (target.kind === "checkbox") target.set("checked", !target.states.has("checked"));
    target.spec.onClick?.(target);
  }

  /** The body of the reply. */
  answer(path: string, member: string, body: unknown[] = []): unknown[] {
    const found = path === rootPath ? this.root : widgetAt(path);
    const own = found?.root === this.root ? found : undefined;
    this.onCall(member === "Get" ? body[1] : member, own);
    if (!own || own.root !== this.root) return refuse("UnknownObject");
    if (member === "Get") return [{ value: this.#property(own, body[1]) }];
    if (member === "GetSelection") return own.selection;
    return [this.#method(own, member, body)];
  }

  #reference(to: Widget | null | undefined) {
    return [this.busName, to?.path ?? "/org/a11y/atspi/null"];
  }

  #actions(own: Widget) {
    return own.spec.actions ?? (["button", "checkbox"].includes(own.kind) ? [toolkits[this.toolkit].action] : []);
  }

  #property(own: Widget, name: string) {
    const [ToolkitName, Version] = toolkits[this.toolkit].label;
    const qtClass = { button: "QPushButton", checkbox: "QCheckBox" }[own.kind] ?? "QWidget";
    const values = {
      ...{
        ToolkitName,
        Version,
        Name: own.name,
        Description: own.spec.description ?? "",
        ChildCount: own.children.length,
      },
      AccessibleId: own.spec.id ?? (this.toolkit === "qt" ? `QApplication.QWidget.${qtClass}` : ""),
      Parent: this.#reference(own.parent),
      NActions: this.#actions(own).length,
      CharacterCount: own.text?.length,
      CaretOffset: own.selection[1],
      CurrentValue: own.spec.range?.value,
      MinimumValue: own.spec.range?.min,
      MaximumValue: own.spec.range?.max,
    };
    return values[name] ?? refuse("UnknownProperty");
  }

  #method(own: Widget, member: string, body: unknown[]): unknown {
    const methods = {
      GetRole: () => own.role,
      GetState: () => own.stateWords,
      GetChildren: () => own.children.map((child) => this.#reference(child)),
      GetChildAtIndex: (index: number) => this.#reference(own.children[index]),
      GetIndexInParent: () => own.parent?.children.indexOf(own) ?? -1,
      GetMatches: ([[states], , , , roles]: number[][]) => {
        // Only the searches for roles, for what shows and for what takes text are known.
        const state = ["showing", "editable"].find((each) => states === 1 << bitOf(each));
        if (states === 0 ? !roles.some(Boolean) : !state) refuse("UnknownMethod");
        const fits = ({ role, states: has }: Widget) =>
          state ? has.has(state) : (roles[role >> 5] >> (role & 31)) & 1;
        return own.all.flatMap((each) => (each !== own && fits(each) ? [this.#reference(each)] : []));
      },
      GetRelationSet: () => (own.spec.labelledBy ? [[labelledBy, [this.#reference(own.spec.labelledBy)]]] : []),
      GetLayer: () => (own.kind === "menu" || own.kind === "menuitem" ? 5 : 3),
      GetAttributes: () => ({ ...(own.kind === "button" && { tag: "button" }), ...own.spec.attributes }),
      GetInterfaces: () =>
        Object.entries({
          Component: true,
          Action: true,
          Collection: this.toolkit === "chromium",
          Text: own.text !== undefined,
          EditableText: own.states.has("editable") && this.toolkit !== "chromium",
          Value: own.spec.range,
        }).flatMap(([name, has]) => (has ? `org.a11y.atspi.${name}` : [])),
      GetExtents: (relativeTo: number) => {
        if (!own.box) return [-(2 ** 31), -(2 ** 31), 1, 1];
        const [x, y, ...size] = own.box;
        const [left, top] = (relativeTo === 2 && own.parent?.box) || [0, 0];
        return [x - left, y - top, ...size];
      },
      GetAccessibleAtPoint: (x: number, y: number) => {
        const hit = own.at(x, y);
        if (this.toolkit !== "chromium") return this.#reference(hit === own ? null : hit);
        // Chromium answers with its previous result.
        const previous = this.#lastHit ?? own;
        this.#lastHit = hit;
        return this.#reference(previous);
      },
      GetName: (index: number) => this.#actions(own)[index],
      GetText: (start: number, end: number) => own.text!.slice(start, end),
      GetStringAtOffset: () => own.text!.slice(0, 1),
      GetNSelections: () => Number(own.selection[0] !== own.selection[1]),
      DoAction: () => (this.click(own), true),
      GrabFocus: () => (own.focus(), true),
      SetCaretOffset: (at: number) => ((own.selection = [at, at]), true),
      AddSelection: (start: number, end: number) => ((own.selection = [start, end]), true),
      SetTextContents: (text: string) => ((own.selection = [0, own.text!.length]), own.insert(text), true),
      InsertText: (at: number, text: string) => ((own.selection = [at, at]), own.insert(text), true),
      DeleteText: (start: number, end: number) => ((own.selection = [start, end]), own.insert(""), true),
      Set: (_kind: string, _name: string, { value }: { value: number }) => {
        own.spec.range!.value = value;
        this.onValue(own);
      },
    };
    return (methods[member] ?? (() => refuse("UnknownMethod")))(...body);
  }
}
