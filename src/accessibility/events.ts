import type { Signal } from "../transport/dbus.js";

export interface AccessibilityEvent {
  /** Such as `Object.StateChanged` or `Window.Create`. */
  readonly type: string;
  /** Such as `focused` or `add`. */
  readonly detail: string;
  /** For a state: whether it is now set. */
  readonly on: boolean;
  readonly path: string;
  /** For `Object.ChildrenChanged` and `Object.ActiveDescendantChanged`: the child's path. */
  readonly child: string | null;
  /** A new name, or the text that was inserted or deleted. It is only compared, and never given out. */
  readonly text: string;
}

export const nullPath = "/org/a11y/atspi/null";
const prefix = "org.a11y.atspi.Event.";

/** Apps send only the kinds that the registry says someone listens for. */
export const subscriptions = [
  { event: "object:state-changed", match: `interface='${prefix}Object',member='StateChanged'` },
  { event: "object:children-changed", match: `interface='${prefix}Object',member='ChildrenChanged'` },
  { event: "window:", match: `interface='${prefix}Window'` },
] as const;

/** These carry what is typed, so they are asked for only while a caller is at work, or wants events. */
export const contentSubscriptions = [
  { event: "object:text-changed", match: `interface='${prefix}Object',member='TextChanged'` },
  { event: "object:property-change", match: `interface='${prefix}Object',member='PropertyChange'` },
  // Not every toolkit counts a value among the properties.
  { event: "object:property-change:accessible-value", match: `interface='${prefix}Object',member='PropertyChange'` },
  { event: "document:load-complete", match: `interface='${prefix}Document',member='LoadComplete'` },
  ...["ActiveDescendantChanged", "SelectionChanged", "RowInserted", "RowDeleted", "RowReordered", "ModelChanged"].map(
    (member) => ({
      event: `object:${member.replace(/\B[A-Z]/g, "-$&").toLowerCase()}`,
      match: `interface='${prefix}Object',member='${member}'`,
    }),
  ),
] as const;

export function eventOf({ interface: kind, member, path, body }: Signal): AccessibilityEvent | null {
  if (!kind.startsWith(prefix)) return null;
  const [detail, first, , extra] = body as [unknown, unknown, unknown, { value?: unknown } | undefined];
  const child: unknown = Array.isArray(extra?.value) ? extra.value[1] : null;
  return {
    type: `${kind.slice(prefix.length)}.${member}`,
    // A toolkit may mark what the person did not cause, as in `add/system`.
    detail: String(detail).replace(/\W+system$/, ""),
    on: first === 1,
    path,
    child: typeof child === "string" && child !== nullPath ? child : null,
    text: typeof extra?.value === "string" ? extra.value : "",
  };
}
