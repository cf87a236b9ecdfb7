import type { Control, Widget, WindowSpec } from "../../witness/spec.js";

export const red = "#ff0000";
export const green = "#00c000";
export const blue = "#0000ff";
export const orange = "#ff8000";
export const purple = "#8000ff";
export const sentinelColour = "#ff00ff";

export const title = "Witness";

/** A control whose label is its id. */
export function control(type: Control["type"], id: string, colour?: string, more: object = {}) {
  return { type, id, label: id, colour, width: 120, height: 40, ...more } as Widget;
}

export const button = (id: string, colour?: string, more: object = {}) => control("button", id, colour, more);
export const row = (...children: Widget[]): Widget => ({ type: "row", spacing: 20, children });
export const column = (...children: Widget[]): Widget => ({ type: "column", spacing: 20, children });
export const html = (source: string): Widget => ({ type: "html", html: source });
export const item = (id: string, more: object = {}) => ({ id, label: id, ...more });

/** The widgets in a column, below the button that `Bench.log` clicks. */
export function page(widgets: Widget[], more: Partial<WindowSpec> = {}): WindowSpec {
  const children = [button("Sentinel", sentinelColour, { height: 30 }), ...widgets];
  return { title, width: 640, height: 480, root: { type: "column", margin: 20, spacing: 20, children }, ...more };
}

export const clicked = (id: string) => ({ event: "click", id });
export const activated = (id: string) => ({ event: "activate", id });
export const changed = (id: string, value: unknown) => ({ event: "change", id, value });

/** For `filter`: leaves out the opening and closing of popups and dialogs. */
export const isUse = ({ event }: { event: string }) => event !== "open" && event !== "close";
