import { TruepointError } from "../../contract/errors.js";
import { operations } from "../../contract/operations.js";
import { reasons } from "../../contract/reasons.js";
import type { ActResult } from "../../contract/results/acts.js";
import { isPoint } from "../../contract/target.js";
import type { ShownCall, TracedCall } from "../../contract/trace.js";
import { optionsIn } from "../../contract/view-token.js";
import { failureText, resultText } from "../text/index.js";
import { printable, quoted, words } from "../text/lines.js";
import { stepsOf } from "./plan.js";

const maxLines = 300;
const maxCharacters = 2000;

/** Control characters and changes of direction are spelled out, as in a terminal. */
function plain(text: string): string {
  return printable([text.length > maxCharacters ? `${text.slice(0, maxCharacters)}…` : text]);
}

export function shownCall(call: TracedCall): ShownCall {
  const { at, durationMs, client, operation, steps, before, after, error, replay } = call;
  const { view, ...given } = call.arguments;
  const { acts } = operations[operation];
  const result = acts ? (call.result as ActResult | undefined) : undefined;
  return {
    ...{ at, durationMs, steps, before, after, operation, acts, client: plain(client) },
    subject: plain(subjectOf(call, result)),
    outcome: error ? "failed" : acts ? (call.effect ?? "unverified") : "looked",
    route: result && plain(`${result.route} (${result.via}): ${reasons[result.reason]}`),
    lines: linesOf(call),
    arguments: Object.entries({ ...given, ...(typeof view === "string" && !error && optionsIn(view)) }).map(
      ([name, value]) => [name, plain(typeof value === "string" && name !== "text" ? value : JSON.stringify(value))],
    ),
    plan: [
      ...stepsOf(call).map((step) => JSON.stringify(step, null, 1).replace(/\n */g, " ")),
      ...(replay?.caveat ? [`It ${replay.caveat}.`] : []),
    ].map(plain),
  };
}

/** A point or a ref says less than the control that it was. */
function subjectOf({ operation, arguments: given }: TracedCall, result: ActResult | undefined): string {
  const { verb, target, into, from, to, chord, text, value, path, app, uri, name } = given as Record<
    string,
    string | undefined
  >;
  const aimed = target ?? into ?? from;
  const isOpaque = aimed !== undefined && (isPoint(aimed) || /^@?e\d+$/.test(aimed));
  const element = isOpaque && result?.element;
  const entered = text ?? value;
  return words(
    verb,
    chord,
    operation === "type" && entered !== undefined && quoted(entered),
    into && "into",
    element ? words(element.role, element.name && quoted(element.name)) : aimed,
    to && `to ${to}`,
    operation !== "type" && entered !== undefined && quoted(entered),
    operation === "menu" && path,
    (operation === "open" || operation === "close") && words(app, uri),
    name,
  );
}

function linesOf({ operation, result, error, withheld }: TracedCall): string[] {
  const text = error
    ? failureText(new TruepointError(error.kind, error.message, { ...error, steps: [] })).replace(/^truepoint: /, "")
    : result !== undefined && resultText(operation, result as never);
  const lines = [...(text ? text.split("\n") : []), ...(withheld ? [withheld] : [])];
  const rest = lines.length > maxLines ? [`... and ${lines.length - maxLines} more lines`] : [];
  return [...lines.slice(0, maxLines).map(plain), ...rest];
}
