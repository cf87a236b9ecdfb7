import type { Shot, ShownCall, ShownTrace, TracePicture } from "../src/contract/trace.js";
import { checkbox, html } from "./dom.js";
import { appPart, drawing } from "./picture.js";

const modes = ["Both", "Before", "After"] as const;

const isPicture = (shot: Shot | undefined): shot is TracePicture => shot !== undefined && "id" in shot;

/** The pictures of one call. */
export function stage(trace: ShownTrace): { element: HTMLElement; show(index: number): void } {
  let mode: (typeof modes)[number] = "Both";
  let zoomed = true;
  let current = 0;
  const heading = html("h2");
  const figures = html("div", { class: "figures" });

  /** A look that took no picture is shown with the last one before it. */
  function shotsOf({ acts, before, after }: ShownCall): [string, Shot | undefined][] {
    if (acts)
      return Object.entries({ Before: before, After: after }).filter(([name]) => mode === "Both" || mode === name);
    if (after) return [["What the caller saw", after]];
    const last = trace.calls.findLastIndex((call, index) => index < current && call.acts && isPicture(call.after));
    const earlier = trace.calls[last]?.after;
    return [
      earlier
        ? [`As it was after call ${last + 1}`, { ...earlier, box: undefined, points: undefined }]
        : ["", undefined],
    ];
  }

  function draw(): void {
    const call = trace.calls[current];
    if (!call) return;
    heading.replaceChildren(html("b", {}, call.operation), " ", call.subject);
    for (const tab of tabs) {
      tab.setAttribute("aria-pressed", String(tab.textContent === mode));
      tab.disabled = !call.acts;
    }
    const shots = shotsOf(call);
    const pictures = (call.acts ? [call.before, call.after] : shots.map(([, shot]) => shot)).filter(isPicture);
    const part = zoomed ? appPart(pictures) : null;
    const figure = ([caption, shot]: [string, Shot | undefined]): HTMLElement =>
      html(
        "figure",
        {},
        html("figcaption", {}, caption),
        isPicture(shot) ? drawing(trace, shot, part, caption) : html("p", {}, `No picture. ${shot?.missing ?? ""}`),
      );
    figures.replaceChildren(...shots.map(figure));
  }

  const tabs = modes.map((name) => {
    const tab = html("button", {}, name);
    tab.onclick = () => ((mode = name), draw());
    return tab;
  });
  const zoom = checkbox("Zoom to the app", zoomed, (on) => ((zoomed = on), draw()));
  const tools = html("div", { class: "tools" }, heading, zoom, html("div", { class: "tabs" }, ...tabs));
  return {
    element: html("section", { class: "stage", "aria-label": "Pictures" }, tools, figures),
    show: (index) => ((current = index), draw()),
  };
}
