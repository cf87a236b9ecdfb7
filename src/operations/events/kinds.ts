import type { AccessibilityEvent } from "../../accessibility/events.js";
import type { EventKind } from "../../contract/events.js";
import type { Surface } from "../../desktops/desktop.js";

/** What each state is called when it is on, and when it is off. */
const states = new Map<string, [on: string, off: string]>([
  ["checked", ["checked", "unchecked"]],
  ["selected", ["selected", "unselected"]],
  ["expanded", ["expanded", "collapsed"]],
  ["sensitive", ["enabled", "disabled"]],
  ["pressed", ["pressed", "unpressed"]],
  ["busy", ["busy", "idle"]],
]);

export function kindOf({ type, detail, on }: AccessibilityEvent): { kind: EventKind; detail: string | null } | null {
  const plain = (kind: EventKind): { kind: EventKind; detail: null } => ({ kind, detail: null });
  if (type === "Object.ChildrenChanged") return plain("children");
  if (type === "Object.TextChanged" || detail === "accessible-name") return plain("text");
  if (detail === "accessible-value") return plain("value");
  if (type !== "Object.StateChanged") return null;
  if (detail === "focused") return on ? plain("focus") : null;
  const names = states.get(detail);
  return names ? { kind: "state", detail: names[on ? 0 : 1] } : null;
}

/** The desktop's word, which also covers apps without accessibility. */
export function windowChanges(before: readonly Surface[], after: readonly Surface[]): [Surface, string][] {
  const closed = before.filter(({ id }) => !after.some((window) => window.id === id));
  return [
    ...closed.map((window): [Surface, string] => [window, "closed"]),
    ...after.flatMap((window) => {
      const was = before.find(({ id }) => id === window.id);
      const details = [
        !was && "opened",
        was && was.title !== window.title && "renamed",
        window.focused && !was?.focused && "focused",
      ];
      return details.flatMap((detail): [Surface, string][] => (detail ? [[window, detail]] : []));
    }),
  ];
}
