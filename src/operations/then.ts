import { asTruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { ActResult } from "../contract/results.js";
import { look, type Services } from "./context.js";
import { settledScreenshot } from "./settled.js";

/** Adds what `then` asked for. The act has happened, so a failure here is a warning, and not the act's own. */
export async function withThen(
  result: ActResult,
  request: Partial<Request<"click">>,
  services: Services,
  signal: AbortSignal,
): Promise<ActResult> {
  if (!request.then) return result;
  try {
    const context = await look(services, request, signal, true);
    const { picture, warnings } = await settledScreenshot(context, request, request.thenPath ?? ".png");
    return { ...result, warnings: [...result.warnings, ...warnings], then: picture };
  } catch (error) {
    const { kind, message } = asTruepointError(signal.aborted ? signal.reason : error);
    const warning = { kind, message: `The act was made, but there is no ${request.then}: ${message}` };
    return { ...result, warnings: [...result.warnings, warning], then: null };
  }
}
