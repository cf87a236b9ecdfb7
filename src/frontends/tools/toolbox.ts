import { asTruepointError, TruepointError } from "../../contract/errors.js";
import { type OperationName, operations, parseArguments } from "../../contract/operations.js";
import type { ViewOptions } from "../../contract/options.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { SnapshotResult } from "../../contract/results/elements.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { Client } from "../client/client.js";
import { outline } from "../text/outline.js";
import { fileArguments, signatureOf, type ToolDefinition } from "./definitions.js";
import { anyModel, compact, frameOf, limitedView, resized, withinLimit } from "./pictures.js";

/** One text block, and an image block for a picture. */
export type ToolResult = {
  content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[];
  isError?: true;
};

type Given = Record<string, unknown>;

/** With `scale` the points come from another tool's pictures, which a fit would misplace. */
export const toolView = (asked: ViewOptions): ViewOptions =>
  asked.scale === undefined ? limitedView(asked, anyModel) : asked;

/** Runs operations for a model: no files, bounded pictures, and failures as results. */
export class Toolbox {
  /** `view` is the client's default, from `toolView`. */
  constructor(
    private readonly client: Client,
    private readonly view: ViewOptions,
  ) {}

  async call(tool: ToolDefinition, given: Given, signal: AbortSignal): Promise<ToolResult> {
    try {
      return await this.#resultOf(tool.name, await this.client.answer(tool.name, this.#request(tool, given), signal));
    } catch (error) {
      signal.throwIfAborted();
      const { kind, message, fix, ...details } = asTruepointError(error).toJSON();
      // A model may have no shell in which to read the help.
      const own = fix.replace(/^See `truepoint \w+ --help`/, () => `Its arguments are ${signatureOf(tool)}`);
      return failed(new TruepointError(kind, message, { ...details, fix: own }));
    }
  }

  #request({ name }: ToolDefinition, given: Given): Given {
    // Some models write null for what they leave out.
    const request = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
    const file = fileArguments.find((key) => key in request);
    if (file) {
      throw new TruepointError("invalid_arguments", `${name}: a tool takes no ${file}.`, {
        fix: "Leave it out: the picture comes with the result.",
      });
    }
    if ("path" in operations[name].schema.shape) request.path = ".png";
    if (name !== "screenshot") return request;
    const { monitor, cropWindow, fit, scale, view } = parseArguments(name, request);
    if (view ?? (this.view.view && !(monitor ?? cropWindow ?? fit ?? scale))) return request;
    const size = (fit ?? scale) ? { fit, scale } : { fit: this.view.fit, scale: this.view.scale };
    return { ...request, ...limitedView(size, anyModel) };
  }

  async #resultOf(name: OperationName, answer: object): Promise<ToolResult> {
    if (name === "snapshot") return { content: [{ type: "text", text: outline(answer as SnapshotResult) }] };
    if (isPicture(answer)) {
      const picture = name === "zoom" ? await resized(answer, frameOf(this.view, anyModel), false) : answer;
      if (!withinLimit(picture, anyModel)) throw tooLarge(picture);
      return pictured(withoutBytes(picture), picture);
    }
    const { then, warnings } = answer as ActResult;
    if (!isPicture(then)) return { content: [json(answer)] };
    if (withinLimit(then, anyModel)) return pictured({ ...answer, then: withoutBytes(then) }, then);
    const { kind, message, fix } = tooLarge(then);
    const warning = { kind, message: `The act was made, but there is no screenshot: ${message} ${fix}` };
    return { content: [json({ ...answer, warnings: [...warnings, warning], then: null })] };
  }
}

export function failed(error: TruepointError): ToolResult {
  return { content: [json({ error })], isError: true };
}

function json(value: object): { type: "text"; text: string } {
  return { type: "text", text: JSON.stringify(value) };
}

function isPicture(value: unknown): value is InlinePicture {
  return typeof value === "object" && value !== null && "base64" in value;
}

function withoutBytes(picture: InlinePicture): object {
  return { ...picture, base64: undefined, mimeType: undefined };
}

async function pictured(result: object, picture: InlinePicture): Promise<ToolResult> {
  const { base64, mimeType } = await compact(picture);
  return { content: [json(result), { type: "image", data: base64, mimeType }] };
}

function tooLarge({ width, height }: InlinePicture): TruepointError {
  return new TruepointError(
    "invalid_arguments",
    `A ${width}x${height} picture has a side over ${anyModel.edge} pixels.`,
    {
      fix: "Take a screenshot with a fit, such as 1280x800, and read points off that.",
    },
  );
}
