import type { ShownCall } from "../src/contract/trace.js";
import { duration, html } from "./dom.js";

const kinds = { "+ ": "added", "- ": "removed", "~ ": "changed", "warning: ": "warning" };

function resultLine(line: string, index: number, { outcome }: ShownCall): HTMLElement {
  const [, kind = ""] = Object.entries(kinds).find(([start]) => line.startsWith(start)) ?? [];
  return html("div", { class: `line ${index === 0 ? `verdict ${outcome}` : kind}` }, line);
}

const panel = (title: string, ...content: (Node | false)[]): HTMLElement =>
  html("section", { class: "panel", "aria-label": title, tabindex: 0 }, html("h3", {}, title), ...content);

const pairs = (rows: [string, string][]): HTMLElement =>
  html("dl", {}, ...rows.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));

/** What a call gave, how it went about it, and what it was asked. */
export function details(call: ShownCall): HTMLElement[] {
  const steps = call.steps.map(({ atMs, step, times }): [string, string] => [
    duration(atMs),
    times > 1 ? `${step} (${times} times)` : step,
  ]);
  const facts: [string, string][] = [
    ["client", call.client],
    ["time", new Date(call.at).toLocaleTimeString()],
    ...call.plan.map((line, index): [string, string] => [index === 0 ? "plan" : "", line]),
  ];
  return [
    panel(
      call.acts ? "Result and changes" : "Result",
      ...call.lines.map((line, index) => resultLine(line, index, call)),
    ),
    panel(
      "Route and steps",
      !!call.route && html("p", {}, call.route),
      pairs([...steps, [duration(call.durationMs), "ended"]]),
    ),
    panel("Call", pairs([...call.arguments, ...facts])),
  ];
}
