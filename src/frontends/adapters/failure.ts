import type { ErrorKind } from "../../contract/error-kinds.js";
import { asTruepointError } from "../../contract/errors.js";

/** Their messages repeat only what the model wrote. Any other may quote an app. */
const withoutScreenText: ErrorKind[] = ["invalid_arguments", "off_screen", "paused", "screen_locked", "stale_view"];

const sentWords = { no: "", maybe: " Input may have been sent.", yes: " Some input was sent." };

/** A failure in one line, for a model. The caller's own cancelling is not the model's business, and is thrown. */
export function failureLine(thrown: unknown, signal: AbortSignal): string {
  signal.throwIfAborted();
  const { kind, message, fix, sent } = asTruepointError(thrown);
  return `${kind}: ${message}${sentWords[sent]} ${fix}`;
}

/** The same for a line that is sent in the user's name, and so must hold no words that an app chose. */
export function trustedFailureLine(thrown: unknown, signal: AbortSignal): string {
  signal.throwIfAborted();
  const { kind, sent } = asTruepointError(thrown);
  return withoutScreenText.includes(kind) ? failureLine(thrown, signal) : `${kind}.${sentWords[sent]}`;
}
