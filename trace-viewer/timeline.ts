import type { ShownTrace } from "../src/contract/trace.js";
import { duration, html, markCurrent } from "./dom.js";
import { appPart, drawing } from "./picture.js";

const tickSteps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400].map(
  (seconds) => seconds * 1000,
);
const maxTicks = 10;

/** From the first call's start to the last one's end. */
export function spanOf({ calls, startedAt }: ShownTrace): { start: number; ms: number } {
  const start = calls[0]?.at ?? startedAt;
  return { start, ms: calls.reduce((longest, { at, durationMs }) => Math.max(longest, at + durationMs - start), 1) };
}

/** A bar for each call on an axis of time, over a film strip of the acts. */
export function timeline(
  trace: ShownTrace,
  select: (index: number) => void,
): { element: HTMLElement; show(index: number): void } {
  const { start, ms } = spanOf(trace);
  const placed = (element: HTMLElement, atMs: number, widthMs?: number): HTMLElement => {
    element.style.left = `${(100 * atMs) / ms}%`;
    if (widthMs !== undefined) element.style.width = `${(100 * widthMs) / ms}%`;
    return element;
  };
  const step = tickSteps.find((each) => ms / each <= maxTicks) ?? ms / maxTicks;
  const ticks = Array.from({ length: Math.ceil(ms / step) }, (_, count) =>
    placed(
      html(
        "span",
        { class: "tick" },
        count === 0
          ? "0"
          : duration(count * step)
              .replace(/\.0 s$/, " s")
              .replace(" 0 s", ""),
      ),
      count * step,
    ),
  );

  const bars = new Map<number, HTMLElement>();
  const frames = new Map<number, HTMLElement>();
  // A long trace has thousands of pictures, and only those in view are decoded.
  const fills = new Map<Element, () => void>();
  const inView = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      fills.get(target)?.();
      inView.unobserve(target);
    }
  });
  for (const [index, call] of trace.calls.entries()) {
    const title = `${index + 1}. ${call.operation} ${call.subject}`;
    const link = (kind: string): HTMLElement => {
      const element = html("div", { class: `${kind} ${call.outcome}`, title });
      element.onclick = () => select(index);
      return element;
    };
    bars.set(index, placed(link("bar"), call.at - start, call.durationMs));
    const { after } = call;
    if (!after || !("id" in after)) continue;
    const frame = link("frame");
    fills.set(frame, () =>
      frame.append(drawing(trace, after, appPart([after]), title), html("b", {}, String(index + 1))),
    );
    inView.observe(frame);
    frames.set(index, frame);
  }
  const element = html(
    "section",
    { class: "timeline", "aria-label": "Timeline" },
    html("div", { class: "axis" }, ...ticks, ...bars.values()),
    frames.size > 0 && html("div", { class: "film" }, ...frames.values()),
  );
  return { element, show: (index) => [bars, frames].forEach((all) => markCurrent(all, index)) };
}
