import type { TruepointError } from "../../contract/errors.js";
import type { OperationName } from "../../contract/operations.js";
import { failureText, resultText } from "../text/index.js";

/** One text block, and an image block for a picture. */
export type ToolResult = {
  content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[];
  isError?: true;
};

/** How a result is put into words. */
export interface Format {
  result(name: OperationName, result: object): string;
  failure(error: TruepointError): string;
}

/** Gemini CLI cuts the middle out of a result that has more than 40,000. */
export const resultCharacters = 38_000;

/** What the command line prints, for a model. */
export const asText: Format = {
  result: (name, result) => shortened(resultText(name, result as never)),
  failure: (error) => shortened(failureText(error)),
};

/** What `--json` prints, for a program. It is never cut, and a snapshot is its tree. */
export const asJson: Format = {
  result: (_name, result) => JSON.stringify(result),
  failure: (error) => JSON.stringify({ error }),
};

export function failed(error: TruepointError, format: Format): ToolResult {
  return { content: [{ type: "text", text: format.failure(error) }], isError: true };
}

/** Warnings come last, and are kept. */
function shortened(text: string): string {
  if (text.length <= resultCharacters) return text;
  const warnings = /(\n(warning|not answering): .*)+$/.exec(text.slice(-2000))?.[0] ?? "";
  const room = text.slice(0, resultCharacters - warnings.length - 200);
  const lineEnd = room.lastIndexOf("\n");
  const kept = lineEnd > room.length - 2000 ? room.slice(0, lineEnd) : room.replace(/\p{Surrogate}$/u, "");
  const left = text.length - kept.length - warnings.length;
  return `${kept}\n... and ${left} more characters, too many for one result. Ask for a part: one ref, one window, or a lower limit.${warnings}`;
}
