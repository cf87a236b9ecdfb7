import type { DesktopEvent, EventResults } from "../../contract/events.js";
import { elementLine, listLines, type Renderers, windowLine, words } from "./lines.js";

export function eventLine({ kind, detail, app, window, element }: DesktopEvent): string {
  const subject = element ? elementLine(element) : window ? windowLine(window) : `something in ${app} that has gone`;
  return `${words(kind, detail)}: ${subject}`;
}

export const eventRenderers: Renderers<keyof EventResults> = {
  events_start: ({ handle }) => [handle],
  events_poll: ({ events, total, dropped }) => [
    dropped > 0 && `(${dropped} dropped)`,
    ...listLines(events, total, "events", eventLine),
  ],
  events_stop: () => ["Stopped."],
};
