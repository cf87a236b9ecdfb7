import { asTruepointError, TruepointError } from "../../contract/errors.js";
import { fileArgument, givesPicture, type OperationName, parseArguments } from "../../contract/operations.js";
import type { ViewOptions } from "../../contract/options.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { Client } from "../client/client.js";
import { failed, type Format, type ToolResult } from "./content.js";
import { signatureOf, type ToolDefinition } from "./definitions.js";
import { anyHost, compact, frameOf, limitedView, resized, withinLimit } from "./pictures.js";

type Given = Record<string, unknown>;

/** With `scale` the points come from another tool's pictures, which a fit would misplace. */
export const toolView = (asked: ViewOptions): ViewOptions =>
  asked.scale === undefined ? limitedView(asked, anyHost) : asked;

/** Runs operations for a model: no files, bounded pictures, and failures as results. */
export class Toolbox {
  /** `view` is the client's default, from `toolView`. */
  constructor(
    private readonly client: Client,
    private readonly view: ViewOptions,
    private readonly format: Format,
  ) {}

  async call(tool: ToolDefinition, given: Given, signal: AbortSignal): Promise<ToolResult> {
    try {
      return await this.#resultOf(tool.name, await this.client.answer(tool.name, this.#request(tool, given), signal));
    } catch (error) {
      signal.throwIfAborted();
      const { kind, message, fix, ...details } = asTruepointError(error).toJSON();
      // A model may have no shell in which to read the help.
      const own = fix.replace(/^See `truepoint \w+ --help`/, () => `Its arguments are ${signatureOf(tool)}`);
      return failed(new TruepointError(kind, message, { ...details, fix: own }), this.format);
    }
  }

  #request({ name }: ToolDefinition, given: Given): Given {
    // Some models write null for what they leave out.
    const request = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
    const file = fileArgument(name);
    if (file in request) {
      throw new TruepointError("invalid_arguments", `${name}: a tool takes no ${file}.`, {
        fix: "Leave it out: the picture comes with the result.",
      });
    }
    if (name === "run") {
      if ("plan" in request && "steps" in request) {
        throw new TruepointError("invalid_arguments", "run: plan and steps exclude each other.", {
          fix: "Give steps alone.",
        });
      }
      return "plan" in request ? request : withPlan(request);
    }
    if (givesPicture(name)) request.path = ".png";
    if (name !== "screenshot") return request;
    const { monitor, cropWindow, fit, scale, view } = parseArguments(name, request);
    if (view ?? (this.view.view && !(monitor ?? cropWindow ?? fit ?? scale))) return request;
    const size = (fit ?? scale) ? { fit, scale } : { fit: this.view.fit, scale: this.view.scale };
    return { ...request, ...limitedView(size, anyHost) };
  }

  async #resultOf(name: OperationName, answer: object): Promise<ToolResult> {
    const told = async (result: object, picture?: InlinePicture): Promise<ToolResult> => {
      const text = { type: "text", text: this.format.result(name, result) } as const;
      if (!picture) return { content: [text] };
      const { base64, mimeType } = await compact(picture);
      return { content: [text, { type: "image", data: base64, mimeType }] };
    };
    if (isPicture(answer)) {
      const picture = name === "zoom" ? await resized(answer, frameOf(this.view, anyHost), false) : answer;
      if (!withinLimit(picture, anyHost)) throw tooLarge(picture);
      return told(withoutBytes(picture), picture);
    }
    const { then, warnings } = answer as Partial<ActResult>;
    if (!isPicture(then)) return told(answer);
    if (withinLimit(then, anyHost)) return told({ ...answer, then: withoutBytes(then) }, then);
    const { kind, message, fix } = tooLarge(then);
    if (!warnings) throw new TruepointError(kind, `The plan was run, but: ${message}`, { fix, sent: "yes" });
    const warning = { kind, message: `The act was made, but there is no screenshot: ${message} ${fix}` };
    return told({ ...answer, warnings: [...warnings, warning], then: null });
  }
}

/** A model may write a plan's own fields beside `then`, and leave its version out. */
function withPlan({ steps, version = 1, $schema, ...rest }: Given): Given {
  return { plan: { $schema, version, steps }, ...rest };
}

function isPicture(value: unknown): value is InlinePicture {
  return typeof value === "object" && value !== null && "base64" in value;
}

function withoutBytes(picture: InlinePicture): object {
  return { ...picture, base64: undefined, mimeType: undefined };
}

function tooLarge({ width, height }: InlinePicture): TruepointError {
  return new TruepointError(
    "invalid_arguments",
    `A ${width}x${height} picture is larger than hosts pass on unchanged.`,
    {
      fix: "Take a screenshot with a fit, such as 1280x800, and read points off that.",
    },
  );
}
