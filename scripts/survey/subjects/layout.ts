import type { Control, MenuItem, Toolkit, Widget, WindowSpec } from "../../../test/witness/spec.js";
import { palette } from "../boxes/palette.js";
import { Random } from "../random.js";

export const layoutTitle = "Survey";
/** What fits in a browser's window of `windowSize`. */
const room = { width: 900, height: 560 };
export const windowSize = { width: 980, height: 720 };
/** No control is larger. Each is larger than its theme would make it, so its size on screen is known. */
const cell = { width: 130, wide: 200, height: 46 };

const words = ["Oak", "Elm", "Fir", "Ash", "Yew", "Bay"];
const narrowTypes = { button: 9, opener: 2, toggle: 3, checkbox: 3, radio: 3, switch: 3, link: 3 };
const otherTypes = { label: 1, dropdown: 1, menubutton: 1, popover: 1, canvas: 1 };
const wideTypes = { entry: 2, slider: 2, textview: 1 };

export interface Layout {
  spec: WindowSpec;
  /** Every control in it, those of dialogs and other pages included. */
  controls: Control[];
}

export function generateLayout(toolkit: Toolkit, seed: number, round: number): Layout {
  const web = !["gtk3", "gtk4", "qt"].includes(toolkit);
  const generator = new Generator(new Random(`${seed}/${toolkit}/${round}/layout`), web, [1, 0.6, 0][round % 3] ?? 1);
  const spec = { title: layoutTitle, ...windowSize, headerBar: seed % 2 === 1, root: generator.page() };
  return { spec, controls: generator.controls };
}

class Generator {
  readonly controls: Control[] = [];
  private readonly colours = [...palette];
  private names = 0;

  constructor(
    private readonly random: Random,
    private readonly web: boolean,
    private readonly flatShare: number,
  ) {}

  page(): Widget {
    const menus = [0, 1].map(() => ({ ...this.named(), items: this.items() }));
    const bar: Widget[] = this.random.chance(0.4) ? [{ type: "menubar", ...this.named(), menus }] : [];
    const band = (width: number, height: number): Widget => this.box("row", 3, width, height, this.fill);
    return { type: "column", children: [...bar, this.box("column", 2, room.width, room.height, band)] };
  }

  private readonly fill = (width: number, height: number): Widget => {
    const { random } = this;
    const rows = Math.floor(height / (cell.height + 14));
    if (rows < 2 || width < cell.width + 50) return this.control(width);
    const roomy = Number(width >= 220 && height >= 150);
    const kinds = { column: 5, grid: width >= 270 ? 3 : 0, overlay: 1, expander: 1, list: 1 };
    const kind = random.weighted({ ...kinds, scroll: 3 * roomy, tabs: 2 * roomy, iframe: this.web ? 2 * roomy : 0 });
    switch (kind) {
      case "column":
        return this.box("column", random.int(2, Math.min(rows, 4)), width, height, this.fill);
      case "grid":
        return this.box("grid", 2 * Math.min(rows, 3), width, height, () => this.control(0, false, { width: 110 }));
      case "overlay": {
        const under = this.control(cell.width, true, { width: 180, height: 90 });
        const over = this.control(cell.width, true, { width: 100, height: 38 });
        return { type: "overlay", children: [under, over], x: random.int(5, 75), y: random.int(5, 47) };
      }
      case "expander":
        return { type: kind, ...this.named(), expanded: random.chance(0.5), child: this.fill(width - 20, height - 40) };
      case "list":
        return { type: kind, ...this.named(), width: 150, rows: Array.from({ length: rows }, () => this.named()) };
      case "scroll": {
        const child = this.box("column", 7, width - 30, 7 * 70, () => this.control(cell.width));
        return { type: kind, width, height: height - random.int(0, 40), offset: random.int(0, 110), child };
      }
      case "tabs": {
        const pages = [0, 1].map(() => ({ ...this.named(), child: this.fill(width - 10, height - 50) }));
        return { type: kind, id: this.named().id, pages };
      }
      case "iframe": {
        const child = this.fill(width - 20, height - 20);
        return { type: kind, width, height, border: random.int(0, 6), crossOrigin: random.chance(0.5), child };
      }
    }
  };

  private box(
    type: "column" | "row" | "grid",
    count: number,
    width: number,
    height: number,
    child: (width: number, height: number) => Widget,
  ): Widget {
    const { random } = this;
    const even = random.int(2, 10);
    const uneven: [number, number] = [random.int(0, 9), random.int(3, 15)];
    const padding = random.pick<[number, number]>([[0, 0], [even, even], uneven]);
    const [border, margin, spacing] = [random.pick([0, 0, 1, 2]), random.pick([0, 0, 3]), random.pick([0, 4, 9])];
    const inner = (length: number, side: number, parts: number): number =>
      Math.floor((length - 2 * (side + border + margin) - spacing * (parts - 1)) / parts);
    const children = Array.from({ length: count }, () =>
      child(
        inner(width, padding[1], type === "row" ? count : 1),
        inner(height, padding[0], type === "row" ? 1 : count),
      ),
    );
    const freeSpace = random.chance(0.35) ? { width: width - 2 * margin, height: height - 2 * margin } : {};
    // A web box is exactly as large as it is told, so one that may be too small for its children is told nothing.
    const fits = type !== "column" || inner(height, padding[0], count) >= cell.height;
    const common = { padding, border, margin, spacing, ...(fits && freeSpace), children };
    return type === "grid" ? { type, columns: 2, ...common } : { type, ...common };
  }

  private control(room: number, plain = false, size: { width?: number; height?: number } = {}): Control {
    const { random } = this;
    const weights = plain
      ? { ...narrowTypes, opener: 0 }
      : { ...narrowTypes, ...otherTypes, ...(room >= cell.wide && wideTypes) };
    const type = random.weighted(weights as Record<Kind, number>);
    const common = {
      ...this.named(),
      width: type in wideTypes ? cell.wide : random.int(104, cell.width),
      height: random.int(38, cell.height),
      ...size,
      ...(random.chance(this.flatShare) && { colour: this.colours.pop() }),
      ...(random.chance(0.08) && { disabled: true }),
    };
    return this.noted({ ...common, ...this.particulars(type, common.label) } as Control);
  }

  private particulars(type: Kind, label: string): object {
    const { random } = this;
    switch (type) {
      case "opener":
        return { type: "button", opens: { modal: random.chance(0.6), root: this.popupContent() } };
      case "toggle":
      case "checkbox":
      case "switch":
        return { type, checked: random.chance(0.4) };
      case "radio":
        return { type, group: random.pick(["first", "second"]) };
      case "dropdown":
        // Some toolkits name a drop-down after its choice.
        return { type, options: [label, this.named().label, this.named().label] };
      case "menubutton":
        return { type, items: this.items() };
      case "popover":
        return { type, child: this.popupContent() };
      case "slider":
        return { type, value: random.int(0, 100) };
      default:
        return { type };
    }
  }

  private popupContent(): Widget {
    const closer = this.noted({ type: "button", ...this.named(), closes: true, width: 120, height: 40 });
    const children = [this.control(cell.width, true), this.control(cell.width, true), closer];
    return { type: "column", padding: this.random.int(0, 14), spacing: 6, children };
  }

  private items(): MenuItem[] {
    return [this.named(), { ...this.named(), checked: false }, { ...this.named(), disabled: true }, this.named()];
  }

  private noted(control: Control): Control {
    this.controls.push(control);
    return control;
  }

  private named(): { id: string; label: string } {
    const label = `${this.random.pick(words)} ${++this.names}`;
    return { id: label, label };
  }
}

type Kind = keyof (typeof narrowTypes & typeof otherTypes & typeof wideTypes);
