export const eventMasks = { substructureNotify: 1 << 19, focusChange: 1 << 21, propertyChange: 1 << 22 };

interface Conversion {
  time: number;
  requestor: number;
  selection: number;
  target: number;
  property: number;
}

/** The events that truepoint reads, as the `x11` package gives them. `wid` is the window that one is about. */
export type XEvent =
  | { name: "CreateNotify"; wid: number }
  | { name: "FocusIn" | "FocusOut"; wid: number; mode: number; detail: number }
  | { name: "PropertyNotify"; wid: number; atom: number; state: number; time: number }
  | { name: "DamageNotify"; area: { x: number; y: number; w: number; h: number } }
  | { name: "SelectionClear" }
  | ({ name: "SelectionRequest" } & Conversion)
  | ({ name: "SelectionNotify" } & Conversion);
