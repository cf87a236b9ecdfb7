import type { Bounds, ElementInfo } from "../../../src/contract/results/common.js";
import type { Control, Toolkit } from "../../../test/witness/spec.js";
import { boxedRoles } from "../atlas.js";
import { describe } from "../records.js";
import { edgeError, overhang, union } from "../rectangles.js";
import { screen, type Side } from "../side.js";
import type { Measured } from "../subjects/subject.js";
import { isVisibleControl, unchecked } from "./measured.js";
import { type Patch, patchesIn } from "./patches.js";

/** Checks a generated layout's boxes against its flat colours, each control once, when it first shows. */
export class FlatBoxes {
  private readonly done = new Set<string>();

  constructor(
    private readonly raw: Side,
    private readonly toolkit: Toolkit,
    private readonly controls: Control[],
  ) {}

  async measure(elements: ElementInfo[]): Promise<Measured[]> {
    const first = this.done.size === 0;
    const fresh = elements.filter((element) => boxedRoles.has(element.role) && !this.done.has(describe(element)));
    // A drop-down's first option has its name, but no colour of its own. A drop-down may go by the label beside it.
    const flatOf = ({ name, role }: ElementInfo): Control | undefined =>
      this.controls.find(
        ({ label, colour, type }) =>
          colour && label === name && role !== "menuitem" && (role !== "combobox" || type === "dropdown"),
      );
    const worthAPicture = first || fresh.some((element) => isVisibleControl(element) && flatOf(element));
    const patches = worthAPicture ? await patchesIn(await this.raw.lab.look(), screen.width) : [];

    const measured = fresh.flatMap((element) => {
      const control = flatOf(element);
      const drawn = control && boxOf(patches, control);
      if (!drawn && !isVisibleControl(element)) return [];
      return drawn ? compare(element, control, drawn, this.toolkit) : unchecked(element);
    });
    for (const { control } of measured) this.done.add(control);
    return first ? [...measured, ...this.missing(elements, patches)] : measured;
  }

  private missing(elements: ElementInfo[], patches: Patch[]): Measured[] {
    return this.controls.flatMap((control): Measured | [] => {
      const { type, label } = control;
      const drawn = boxOf(patches, control);
      // Qt's link is a piece of text in a label.
      const isControl = type !== "label" && type !== "canvas" && !(type === "link" && this.toolkit === "qt");
      if (!drawn || !isControl || elements.some(({ name }) => name === label)) return [];
      return { control: `${type} "${label}"`, placement: "missing", bounds: null, drawn, checked: false, error: 0 };
    });
  }
}

/** What lies on a control may cut its colour in pieces. */
function boxOf(patches: Patch[], { colour }: Control): Bounds | null {
  const boxes = patches.filter((patch) => patch.colour === colour).map(({ box }) => box);
  return boxes.length > 0 ? union(boxes) : null;
}

export function compare(element: ElementInfo, control: Control, drawn: Bounds, toolkit: Toolkit): Measured {
  const { bounds } = element;
  const known = { ...unchecked(element), drawn };
  if (!bounds) return known;
  const whole = drawn.width >= (control.width ?? 0) - 1 && drawn.height >= (control.height ?? 0) - 1;
  if (colourSurrounds(control, toolkit)) return { ...known, error: whole ? overhang(bounds, drawn) : 0 };
  if (!whole) return { ...known, error: overhang(drawn, bounds) };
  return { ...known, checked: true, error: edgeError(bounds, drawn) };
}

/** On the web the colour is the label's around a check box, and in Qt only its mark and text take clicks. */
function colourSurrounds({ type }: Control, toolkit: Toolkit): boolean {
  if (toolkit === "gtk3" || toolkit === "gtk4") return false;
  return type === "checkbox" || type === "radio" || (type === "switch" && toolkit === "qt");
}
