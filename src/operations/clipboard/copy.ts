import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Context } from "../context.js";
import { verdict } from "../effects/verdict.js";
import { windowResult } from "../windows/window-result.js";

export async function copy(context: Context, { text }: Request<"copy">): Promise<ActResult> {
  await context.services.gate.copy(text);
  return {
    ...windowResult(context, "copy", { window: null, seen: null }),
    // The desktop's clipboard fails unless it has seen the text on offer.
    ...verdict([{ kind: "value", detail: "the clipboard holds the text" }], [], "copy it again"),
  };
}
