import type { ElementInfo, List, Warning, Window } from "./results/common.js";

export const eventKinds = ["focus", "state", "value", "text", "children", "window"] as const;
export type EventKind = (typeof eventKinds)[number];

export interface DesktopEvent {
  kind: EventKind;
  /** Milliseconds since 1970. */
  time: number;
  /** The state that it has now, such as `checked`. For a window: `opened`, `closed`, `focused` or `renamed`. */
  detail: string | null;
  app: string;
  /** Null once the element has gone. */
  window: Window | null;
  /** As it is at the poll. Null for a window's event, and once it has gone. */
  element: ElementInfo | null;
}

export interface EventResults {
  events_start: { handle: string };
  events_poll: List<"events", DesktopEvent> & {
    /** How many were lost since the last poll, because the buffer was full or their app did not answer. */
    dropped: number;
    /** Says whose events are left out because they are off limits. */
    warnings: Warning[];
  };
  events_stop: { handle: string };
}
