import { TruepointError } from "./errors.js";
import { type ViewOptions, viewSchema } from "./options.js";

/** A token holds a view's options, and eight hex digits that stand for what they referred to. */
export function viewToken(digest: string, { monitor, cropWindow, isolate, fit, scale }: ViewOptions): string {
  return `v${digest}${Buffer.from(JSON.stringify({ monitor, cropWindow, isolate: isolate || undefined, fit, scale })).toString("base64url")}`;
}

export function optionsIn(token: string): ViewOptions {
  try {
    const [, options = ""] = /^v[0-9a-f]{8}([\w-]+)$/.exec(token) ?? [];
    return viewSchema.parse(JSON.parse(Buffer.from(options, "base64url").toString()));
  } catch (cause) {
    throw new TruepointError("invalid_arguments", `${JSON.stringify(token)} is not a view.`, {
      fix: "Give the `view` of a screenshot's result, unchanged.",
      cause,
    });
  }
}
