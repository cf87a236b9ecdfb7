import type { TruepointError } from "../../contract/errors.js";
import type { OperationName } from "../../contract/operations.js";
import type { Results } from "../../contract/results/index.js";
import type { Problem } from "../../contract/results/observe.js";
import { actLines, thenLines } from "./acts.js";
import { elementRenderers } from "./elements.js";
import { eventRenderers } from "./events.js";
import {
  aimLines,
  box,
  elementLine,
  type Line,
  listLines,
  printable,
  type Renderers,
  windowLine,
  words,
} from "./lines.js";
import { pictureLines } from "./pictures.js";
import { stepLines } from "./plans.js";

function partLines(summary: string, problem: Problem | null): Line[] {
  return [summary, problem && `  ${problem.message}`, problem?.fix && `  fix: ${problem.fix}`];
}

const renderers: Renderers<OperationName> = {
  monitors: ({ monitors, total }) =>
    listLines(monitors, total, "monitors", ({ name, bounds, scale, transform }) =>
      words(name, box(bounds), `scale ${Number(scale.toFixed(4))}`, transform !== 0 && `transform ${transform}`),
    ),
  windows: ({ windows, total }) => listLines(windows, total, "windows", windowLine),
  apps: ({ apps, total }) =>
    listLines(apps, total, "apps", ({ name, pid, toolkit, accessible, denied, windows }) =>
      words(
        name,
        pid !== null && `pid ${pid}`,
        toolkit,
        accessible === false && (denied ? "(off limits)" : "(not accessible)"),
        accessible === null && "(not answering)",
        `windows: ${windows.join(" ")}`,
      ),
    ),
  pointer: ({ x, y, source }) => [
    source === null
      ? "Unknown: this desktop does not say, and truepoint has not moved it."
      : words(`${x},${y}`, source === "last_act" && "(where truepoint last moved it)"),
  ],
  status: ({ version, pid, locked, paused, desktop, accessibility, input }) => [
    words(`truepoint ${version}, service pid ${pid}`, paused && "(paused)"),
    ...partLines(words("desktop:", desktop.kind, desktop.version, locked && "(locked)"), desktop.problem),
    ...partLines(
      `accessibility: ${accessibility.apps === null ? "unavailable" : `${accessibility.apps} apps`}`,
      accessibility.problem,
    ),
    ...partLines(`input: ${input.channel ?? "unavailable"}`, input.problem),
  ],
  screenshot: pictureLines,
  zoom: pictureLines,
  at: aimLines,
  ...elementRenderers,
  click: actLines,
  move: actLines,
  down: actLines,
  up: actLines,
  drag: actLines,
  scroll: actLines,
  key: actLines,
  type: (result) => [...actLines(result), result.method === "pasted" && "method: pasted"],
  clipboard: ({ text, truncated, types }) => [
    text !== null && `text: ${JSON.stringify(text)}`,
    text === null &&
      (types.length > 0 ? `The clipboard has no text, only ${types.join(", ")}.` : "The clipboard is empty."),
    truncated && "... and more: the text was too long to give whole",
  ],
  copy: actLines,
  ...eventRenderers,
  run: (result) => [
    `${result.steps.length} ${result.steps.length === 1 ? "step" : "steps"} done.`,
    ...stepLines(result, linesOf),
    ...thenLines(result.then),
  ],
};

function linesOf<Name extends OperationName>(name: Name, result: Results[Name]): Line[] {
  return renderers[name](result);
}

export function resultText<Name extends OperationName>(name: Name, result: Results[Name]): string {
  return printable(linesOf(name, result));
}

export function failureText(error: TruepointError): string {
  return printable([
    `truepoint: ${error.kind}: ${error.message}`,
    error.lastObserved && `last seen: ${error.lastObserved}`,
    ...error.candidates.map((candidate) => `  ${elementLine(candidate)}`),
    error.sent !== "no" && `sent: ${error.sent}`,
    error.sent !== "no" && error.steps.length > 0 && `last steps: ${error.steps.join("; ")}`,
    `fix: ${error.fix}`,
    ...(error.plan?.steps.length ? ["Done before it:", ...stepLines(error.plan, linesOf)] : []),
  ]);
}
