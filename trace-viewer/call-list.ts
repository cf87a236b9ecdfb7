import type { ShownCall } from "../src/contract/trace.js";
import { checkbox, duration, html, markCurrent } from "./dom.js";

const signs = { confirmed: "✓", unverified: "?", failed: "✕", looked: "·" };

export interface CallList {
  element: HTMLElement;
  show(index: number): void;
  /** The next call that the filter lets through, upwards or downwards. */
  neighbour(index: number, direction: 1 | -1): number | undefined;
}

export function callList(calls: readonly ShownCall[], select: (index: number) => void): CallList {
  const rows = new Map<number, HTMLElement>();
  for (const [index, { operation, subject, outcome, durationMs }] of calls.entries()) {
    const row = html(
      "button",
      { class: `call ${outcome}`, title: subject, "aria-label": `${index + 1}. ${operation} ${subject}: ${outcome}` },
      html("span", { class: "number" }, String(index + 1)),
      html("span", { class: "sign" }, signs[outcome]),
      html("span", { class: "what" }, html("b", {}, operation), " ", subject),
      html("span", { class: "time" }, duration(durationMs)),
    );
    row.onclick = () => select(index);
    rows.set(index, row);
  }

  const search = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  let actsOnly = false;
  const filter = (): void => {
    const wanted = search.value.toLowerCase();
    for (const [index, row] of rows) {
      const { acts, operation, subject, outcome, lines } = calls[index] as ShownCall;
      row.hidden =
        (actsOnly && !acts) || ![operation, subject, outcome, ...lines].join(" ").toLowerCase().includes(wanted);
    }
  };
  search.oninput = filter;
  const tools = html(
    "div",
    { class: "tools" },
    search,
    checkbox("Acts only", false, (on) => ((actsOnly = on), filter())),
  );

  return {
    element: html("nav", { "aria-label": "Calls" }, tools, html("div", { class: "calls" }, ...rows.values())),
    show: (index) => markCurrent(rows, index),
    neighbour(index, direction) {
      const shown = [...rows].flatMap(([at, row]) => (row.hidden ? [] : at));
      return direction > 0 ? shown.find((at) => at > index) : shown.findLast((at) => at < index);
    },
  };
}
