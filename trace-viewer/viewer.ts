import type { ShownTrace } from "../src/contract/trace.js";
import { callList } from "./call-list.js";
import { details } from "./details.js";
import { duration, html } from "./dom.js";
import { stage } from "./stage.js";
import { spanOf, timeline } from "./timeline.js";

const trace = JSON.parse(document.getElementById("trace")?.textContent ?? "") as ShownTrace;
const { calls } = trace;
let current = 0;

const list = callList(calls, select);
const times = timeline(trace, select);
const pictures = stage(trace);
const panels = html("div", { class: "details" });

function select(index: number): void {
  const call = calls[index];
  if (!call) return;
  current = index;
  for (const part of [list, times, pictures]) part.show(index);
  panels.replaceChildren(...details(call));
  history.replaceState(null, "", `#${index + 1}`);
}

function header(): HTMLElement {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const failed = calls.filter(({ outcome }) => outcome === "failed").length;
  const totals = [
    counted(calls.length, "call"),
    counted(calls.filter(({ acts }) => acts).length, "act"),
    duration(spanOf(trace).ms),
  ];
  return html(
    "header",
    {},
    html("h1", {}, "truepoint trace"),
    html("span", {}, `${trace.desktop} · ${new Date(trace.startedAt).toLocaleString()}`),
    html("span", { class: "totals" }, totals.join(" · ")),
    failed > 0 && html("span", { class: "failed verdict" }, `${failed} failed`),
  );
}

const body =
  calls.length === 0
    ? [html("p", { class: "note" }, "No call was made while this trace was on.")]
    : [times.element, html("main", {}, list.element, pictures.element, panels)];
document.body.append(header(), ...trace.notes.map((note) => html("p", { class: "note" }, note)), ...body);

addEventListener("keydown", (event) => {
  const direction = ({ ArrowDown: 1, ArrowUp: -1 } as const)[event.key];
  // In a panel, the arrows scroll.
  if (!direction || (event.target as Element).closest(".panel")) return;
  event.preventDefault();
  select(list.neighbour(current, direction) ?? current);
});
const linked = (): number => Number(location.hash.slice(1)) - 1;
addEventListener("hashchange", () => select(linked()));
select(
  calls[linked()]
    ? linked()
    : Math.max(
        0,
        calls.findIndex(({ acts }) => acts),
      ),
);
