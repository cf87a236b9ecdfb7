import type { AccessibilityEvent } from "./events.js";
import { embedded } from "./node.js";

/** What of a node an event is about. `children` is said of the parent, and `presence` of a node that shows or hides. */
export type Facet =
  "children" | "presence" | "state" | "text" | "name" | "value" | "choice" | "rows" | "focus" | "load";

/** The states that a person sees. */
const seenStates = ["checked", "indeterminate", "pressed", "selected", "expanded", "sensitive", "invalid"] as const;
export type SeenState = (typeof seenStates)[number];

const byType = new Map<string, Facet>([
  ["Object.ChildrenChanged", "children"],
  ["Object.ActiveDescendantChanged", "focus"],
  ["Object.SelectionChanged", "choice"],
  ["Document.LoadComplete", "load"],
  ["Object.RowInserted", "rows"],
  ["Object.RowDeleted", "rows"],
  ["Object.RowReordered", "rows"],
  ["Object.ModelChanged", "rows"],
]);

export function seenStateOf({ detail }: AccessibilityEvent): SeenState | null {
  return seenStates.find((state) => state === (detail === "enabled" ? "sensitive" : detail)) ?? null;
}

/** Null for an event that tells of nothing that a person sees. */
export function facetOf(event: AccessibilityEvent): Facet | null {
  const { type, detail, on, text } = event;
  // A child stands in its parent's text as one character, and has an event of its own.
  if (type === "Object.TextChanged")
    return text && text.includes(embedded) && text.replaceAll(embedded, "").trim() === "" ? null : "text";
  if (detail === "accessible-name") return "name";
  if (detail === "accessible-value") return "value";
  if (type !== "Object.StateChanged") return byType.get(type) ?? null;
  if (detail === "showing" || (detail === "defunct" && on)) return "presence";
  if (detail === "focused") return on ? "focus" : null;
  return seenStateOf(event) && "state";
}
